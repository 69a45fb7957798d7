package usi

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// SetOptions sends the settings and waits until the engine is ready, as
// [Client.Ready] does. The engine can still be used after either kind of error:
//
//   - A value that does not fit the option as the engine lists it, which engines
//     pass over in silence. Nothing is sent then.
//   - A complaint, such as "No such option", or an error that names a setting or
//     its file. An option that is not listed is sent, since engines take some.
func (c *Client) SetOptions(ctx context.Context, settings ...Setting) error {
	var commands []string
	for _, s := range settings {
		o, _ := findOption(c.options, s.Name)
		value, err := o.fit(s.Value)
		if err != nil {
			return err
		}
		command := "setoption name " + cmp.Or(o.Name, s.Name)
		if o.Type != Button {
			command += " value " + value
		}
		commands = append(commands, command)
	}
	var refusal error
	err := c.Ask(ctx, 0, append(commands, "isready"), func(line string) (bool, error) {
		if refusal == nil && slices.ContainsFunc(settings, func(s Setting) bool { return s.isRefusedBy(line) }) {
			refusal = fmt.Errorf("the engine refused an option: %.300q", line)
		}
		return line == "readyok", nil
	})
	return cmp.Or(refusal, err)
}

// fit returns the value as the engine spells it, if the option can take it.
func (o Option) fit(value string) (string, error) {
	choices := o.Choices
	switch o.Type {
	case Spin:
		n, err := strconv.ParseInt(value, 10, 64)
		if hasRange := o.Min != 0 || o.Max != 0; hasRange && (err != nil || n < o.Min || n > o.Max) {
			return "", fmt.Errorf("%s takes a number from %d to %d, not %.40q", o.Name, o.Min, o.Max, value)
		}
	case Check:
		choices = []string{"true", "false"}
	}
	if len(choices) == 0 {
		return value, nil
	}
	if i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, value) }); i >= 0 {
		return choices[i], nil
	}
	return "", fmt.Errorf("%s takes one of %s, not %.40q", o.Name, strings.Join(choices, ", "), value)
}

var (
	noSuchOption = pattern(`(?i)\b(no such|unknown|invalid) option\b`)
	complaint    = pattern(`(?i)\b(error|failed|invalid|unable|cannot|can't|could not|not found|no such)\b`)
	plainValue   = pattern(`(?i)^(.{0,2}|[-+.0-9]+|true|false)$`)
)

// isRefusedBy reports whether a line that came before readyok is a complaint about
// s. Others do not count: YaneuraOu, for one, calls it an error that its default
// book is missing, and plays well without.
func (s Setting) isRefusedBy(line string) bool {
	switch {
	case s.Name == "USI_Ponder" || strings.Contains(line, "USI_Ponder"):
		return false // interfaces send it unasked, so an engine need not know it
	case noSuchOption().MatchString(line):
		return true
	case !complaint().MatchString(line):
		return false
	}
	subjects := "(?:USI_)?" + regexp.QuoteMeta(strings.TrimPrefix(s.Name, "USI_"))
	if !plainValue().MatchString(s.Value) {
		subjects += "|" + regexp.QuoteMeta(s.Value)
	}
	subject, err := regexp.Compile(`(?i)(^|\W)(` + subjects + `)(\W|$)`)
	// The word of complaint must be the engine's, and not a part of a file's name.
	return err == nil && subject.MatchString(line) && complaint().MatchString(subject.ReplaceAllString(line, " "))
}
