package position

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// followLink returns the position text inside a link to lishogi's analysis board,
// its editor or its front page, where "play from here" leads. It returns any text
// that is not a link unchanged. Nothing is fetched.
//
// Such a link has the SFEN in its path, after an optional variant, or in the
// parameter sfen. The parameter moves has USI moves between underscores.
func followLink(text string) (string, error) {
	address := strings.TrimPrefix(strings.TrimPrefix(text, "https://"), "http://")
	page, isLishogi := strings.CutPrefix(strings.TrimPrefix(address, "www."), "lishogi.org")
	isLishogi = isLishogi && strings.IndexAny(page, "/?") == 0
	if !isLishogi && address == text {
		return text, nil
	}
	page, _, _ = strings.Cut(page, "#")
	page, query, _ := strings.Cut(page, "?")
	tool, sfen, _ := strings.Cut(strings.TrimPrefix(page, "/"), "/")
	if !isLishogi || tool != "analysis" && tool != "editor" && tool != "" {
		return "", errors.New("this link is not to lishogi's analysis board or editor: paste the SFEN instead")
	}
	if variant, _, _ := strings.Cut(sfen, "/"); strings.HasSuffix(variant, "shogi") {
		return "", fmt.Errorf("this link is to the variant %.32q, not to standard shogi", variant)
	}
	sfen = strings.Trim(strings.TrimPrefix(sfen, "standard"), "/")

	// url.ParseQuery would turn the + of a promotion into a space.
	var moves string
	for parameter := range strings.SplitSeq(query, "&") {
		switch name, value, _ := strings.Cut(parameter, "="); {
		case name == "sfen" && sfen == "":
			sfen = value
		case name == "variant" && value != "1" && value != "standard":
			return "", fmt.Errorf("this link is to the variant %.32q, not to standard shogi", value)
		case name == "moves":
			moves = " moves " + value
		}
	}
	if sfen+moves == "" {
		return "", errors.New("this link holds no position: paste the SFEN instead")
	}
	text, err := url.PathUnescape(sfen + moves)
	if err != nil {
		return "", fmt.Errorf("damaged link: %w", err)
	}
	return text, nil
}
