// Package usi speaks the Universal Shogi Interface, from either end.
//
// To write an engine, fill in an [Engine] with a name, options and a search
// function, and call [Engine.Serve]. To drive another engine, [Start] it and
// use the [Client].
//
// Both ends share the protocol's values: [Limits], [Info], [BestMove],
// [Checkmate] and [Option]. Each prints as its line of the protocol.
package usi
