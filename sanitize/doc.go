// Package sanitize takes from other people's HTML all that a policy does not allow.
//
//	safe, err := sanitize.UserContent().HTML(comment)
//
// It is the HTML Standard's sanitizer, which filters while it parses, with more
// rules for content from users and a guarantee for the string that it returns.
//
// Start from [UserContent], [TextOnly] or [Standard], or from a [Config] in the
// standard's form. Change a policy with [Policy.With].
//
// [Policy.HTML] and [Policy.Page] return markup, and [Policy.Text] plain text.
// [Policy.Parse], [Policy.SetHTML] and [Policy.Clean] work on trees. As in a
// browser, a sanitized tree that is written out may be read back as another: for
// a string, use the methods that return one.
package sanitize
