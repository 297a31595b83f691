package tree

import "fmt"

// DescribeDoubt continues a sentence that starts with the file's name, or returns "".
func (o *Origin) DescribeDoubt() string {
	switch o.Doubt {
	case Undeclared:
		return fmt.Sprintf("declares no encoding and is not UTF-8; read as %v", o.Encoding)
	case InvalidBytes:
		return fmt.Sprintf("is not valid %v at byte %d; such bytes are read as U+FFFD", o.Encoding, o.InvalidAt)
	case LegacyButUTF8Like:
		return fmt.Sprintf("is declared as %v but looks like UTF-8; read as %[1]v", o.Encoding)
	}
	return ""
}
