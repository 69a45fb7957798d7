package usi

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// OptionType is the kind of value that an option holds.
type OptionType string

// The types of option.
const (
	Check    OptionType = "check"    // true or false
	Spin     OptionType = "spin"     // a whole number in a range
	Combo    OptionType = "combo"    // one of some words
	Button   OptionType = "button"   // no value: setting it does something
	String   OptionType = "string"   // any text
	Filename OptionType = "filename" // text, for which an interface offers a file browser
)

// Option describes one of an engine's options.
//
// An [Engine] takes those made by [CheckOption] and its kin. Each is bound to a
// variable, whose value at that time is the default. The variable is written
// only while none of the Engine's functions runs, so they need no lock.
type Option struct {
	Name     string
	Type     OptionType
	Default  string
	Min, Max int64    // of a Spin
	Choices  []string // of a Combo

	set func(value string) error
}

// emptyText is how the protocol writes a text of no characters.
const emptyText = "<empty>"

// bind completes o with the variable that parse fills. Without a variable it
// stays unbound, which Serve reports.
func bind[T any](o Option, variable *T, parse func(text string) (T, bool), want string) Option {
	if variable == nil {
		return o
	}
	o.Default = fmt.Sprint(*variable)
	o.set = func(text string) error {
		value, ok := parse(text)
		if !ok {
			return fmt.Errorf("%s takes %s, not %.40q", o.Name, want, text)
		}
		*variable = value
		return nil
	}
	return o
}

// CheckOption returns an option that is true or false.
func CheckOption(name string, variable *bool) Option {
	return bind(Option{Name: name, Type: Check}, variable, func(text string) (bool, bool) {
		value, err := strconv.ParseBool(strings.ToLower(text))
		return value, err == nil
	}, "true or false")
}

// SpinOption returns an option for a number from least to most.
func SpinOption(name string, variable *int, least, most int) Option {
	return bind(Option{Name: name, Type: Spin, Min: int64(least), Max: int64(most)}, variable, func(text string) (int, bool) {
		n, err := strconv.Atoi(text)
		return n, err == nil && least <= n && n <= most
	}, fmt.Sprintf("a number from %d to %d", least, most))
}

// ComboOption returns an option for one of the choices, each a single word.
func ComboOption(name string, variable *string, choices ...string) Option {
	choices = slices.Clone(choices)
	return bind(Option{Name: name, Type: Combo, Choices: choices}, variable, func(text string) (string, bool) {
		for _, choice := range choices {
			if strings.EqualFold(choice, text) {
				return choice, true
			}
		}
		return "", false
	}, "one of "+strings.Join(choices, ", "))
}

// StringOption returns an option for any text.
func StringOption(name string, variable *string) Option {
	return bind(Option{Name: name, Type: String}, variable, func(text string) (string, bool) {
		if text == emptyText {
			text = ""
		}
		return text, true
	}, "text")
}

// FilenameOption returns an option for the name of a file.
func FilenameOption(name string, variable *string) Option {
	o := StringOption(name, variable)
	o.Type = Filename
	return o
}

// ButtonOption returns an option that calls press.
func ButtonOption(name string, press func()) Option {
	o := Option{Name: name, Type: Button}
	if press != nil {
		o.set = func(string) error { press(); return nil }
	}
	return o
}

// String returns the option line.
func (o Option) String() string {
	line := fmt.Sprintf("option name %s type %s", o.Name, o.Type)
	if o.Type != Button {
		line += " default " + cmp.Or(o.Default, emptyText)
	}
	if o.Type == Spin {
		line += fmt.Sprintf(" min %d max %d", o.Min, o.Max)
	}
	for _, choice := range o.Choices {
		line += " var " + choice
	}
	return oneLine(line)
}

// parseOption reads the words after option. The protocol forbids spaces in
// names and choices, but engines that come from chess have them.
func parseOption(rest words) (o Option, ok bool) {
	if rest.next() != "name" {
		return Option{}, false
	}
	o.Name = rest.until("type")
	rest.next()
	o.Type = OptionType(rest.next())
	keys := []string{"default", "min", "max", "var"}
	if o.Type == String || o.Type == Filename {
		keys = nil // the default is the rest of the line
	}
	for len(rest) > 0 {
		switch key, value := rest.next(), rest.until(keys...); {
		case key == "default" && value != emptyText:
			o.Default = value
		case key == "min":
			o.Min, _ = strconv.ParseInt(value, 10, 64) // the nearest value will do
		case key == "max":
			o.Max, _ = strconv.ParseInt(value, 10, 64)
		case key == "var":
			o.Choices = append(o.Choices, value)
		}
	}
	return o, o.Name != "" && o.Type != ""
}

// until takes and joins the words before the first of the keys.
func (w *words) until(keys ...string) string {
	var taken []string
	for len(*w) > 0 && !slices.Contains(keys, (*w)[0]) {
		taken = append(taken, w.next())
	}
	return strings.Join(taken, " ")
}

// findOption ignores case, as the protocol asks.
func findOption(options []Option, name string) (Option, bool) {
	for _, o := range options {
		if strings.EqualFold(o.Name, name) {
			return o, true
		}
	}
	return Option{}, false
}

// Setting is a value for one of an engine's options.
type Setting struct{ Name, Value string }

// ParseSetting reads NAME=VALUE, as a command line would give it. Both may
// hold spaces, and the value may hold "=".
func ParseSetting(text string) (Setting, error) {
	name, value, found := strings.Cut(text, "=")
	s := Setting{strings.TrimSpace(name), strings.TrimSpace(value)}
	if !found || s.Name == "" || strings.ContainsAny(s.Name+s.Value, "\r\n") {
		return Setting{}, fmt.Errorf("an option is NAME=VALUE on one line, not %.60q", text)
	}
	return s, nil
}
