package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// choiceFlag adds a flag that takes one of some values. The first is the default.
func choiceFlag(cmd *cobra.Command, name, usage string, values ...string) *string {
	c := &choice{values[0], values}
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	return &c.value
}

type choice struct {
	value  string
	values []string
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Join(c.values, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.values, value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.values, ", "))
	}
	c.value = value
	return nil
}

// byteCount is a flag's number of bytes, such as 500 or 2M.
type byteCount int

const sizeUnits = "KMG"

func (*byteCount) Type() string { return "SIZE" }

func (b *byteCount) String() string {
	n, unit := int(*b), ""
	for i := 0; i < len(sizeUnits) && n > 0 && n%1024 == 0; i++ {
		n, unit = n/1024, sizeUnits[i:i+1]
	}
	return strconv.Itoa(n) + unit
}

func (b *byteCount) Set(value string) error {
	digits, scale := strings.TrimRight(strings.ToUpper(value), "IB"), 1
	for i := range len(sizeUnits) {
		if rest, ok := strings.CutSuffix(digits, sizeUnits[i:i+1]); ok {
			digits, scale = rest, 1024<<(10*i)
			break
		}
	}
	n, err := strconv.Atoi(digits)
	if err != nil || n <= 0 || n > math.MaxInt/scale {
		return errors.New("write a whole number of bytes above 0, or one with K, M or G, such as 20M")
	}
	*b = byteCount(n * scale)
	return nil
}

// statusRanges is a flag's HTTP statuses, such as "200,3xx,400-403". It may be repeated.
type statusRanges [][2]int

func (*statusRanges) Type() string { return "CODES" }

func (*statusRanges) String() string { return "" }

func (s *statusRanges) Set(value string) error {
	for item := range strings.SplitSeq(strings.ToLower(value), ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(item), "-")
		if !isRange {
			to = from
		}
		if class, ok := strings.CutSuffix(from, "xx"); ok {
			from = class + "00"
		}
		if class, ok := strings.CutSuffix(to, "xx"); ok {
			to = class + "99"
		}
		low, lowErr := strconv.Atoi(from)
		high, highErr := strconv.Atoi(to)
		if lowErr != nil || highErr != nil || low < 100 || high > 999 || low > high {
			return errors.New("write statuses such as 200, 2xx or 200-399, with commas between them")
		}
		*s = append(*s, [2]int{low, high})
	}
	return nil
}

// filter returns nil if the flag was not given.
func (s *statusRanges) filter() func(status int) bool {
	if *s == nil {
		return nil
	}
	return func(status int) bool {
		return slices.ContainsFunc(*s, func(r [2]int) bool { return r[0] <= status && status <= r[1] })
	}
}
