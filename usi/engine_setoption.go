package usi

import (
	"errors"
	"fmt"
	"strings"
)

func (s *session) setOption(line string) {
	if err := s.applyOption(line); err != nil {
		s.out.println(errorLine(err))
	}
}

// recallRefusals repeats the errors of setoption during a search, which is when
// interfaces show what an engine says.
func (s *session) recallRefusals() {
	for _, o := range s.options {
		if err := s.refused[o.Name]; err != nil {
			s.out.println(errorLine(err))
		}
	}
}

func (s *session) applyOption(line string) error {
	// The value is cut from the line itself, since a path may have runs of spaces.
	_, rest, _ := strings.Cut(line, "setoption")
	keyword, rest := cutWord(rest)
	name, rest := cutWord(rest)
	if keyword != "name" || name == "" {
		return errors.New("want setoption name NAME value VALUE")
	}
	o, found := findOption(s.options, name)
	if plain, standard := strings.CutPrefix(name, "USI_"); !found && standard {
		// Interfaces send these unasked, and the protocol's MultiPV is USI_MultiPV.
		if o, found = findOption(s.options, plain); !found {
			return nil
		}
	}
	if !found {
		return fmt.Errorf("unknown option %.40q", name)
	}
	keyword, value := cutWord(rest)
	if keyword != "value" && o.Type != Button {
		return fmt.Errorf("want setoption name %s value VALUE", o.Name)
	}
	if s.refused[o.Name] = o.set(value); s.refused[o.Name] != nil {
		return s.refused[o.Name]
	}
	// An interface changes MultiPV between searches, which must not reload a network.
	if _, authors := findOption(s.engine.Options, o.Name); authors {
		s.ready = false
	}
	return nil
}

// cutWord returns the first word of text and what follows it, both trimmed.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}
