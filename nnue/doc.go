// Package nnue scores positions with the evaluation networks of YaneuraOu and the
// engines derived from it: the nn.bin files of the families halfkp, kp, sfnn and
// sfnn_halfka2, with layers of any size. It gives the same integers as they do, on
// every back end.
//
// [Open] a [Network] once, and give each goroutine an [Evaluator]. A search then
// calls Do and Undo on its position as ever, and [Evaluator.Evaluate] where it wants
// a score. docs/evaluation.md lists the networks that fit and explains an update.
package nnue
