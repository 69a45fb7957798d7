package main

// The search's parameters. Margins are in the units of a score.
const (
	aspirationWidth = 30

	// history.go
	bonusSlope     = 240
	bonusLimit     = 2000
	penaltySlope   = 300
	penaltyLimit   = 2000
	quietRate      = 110
	refutedRate    = 48
	parentRate     = 27
	parentLateRate = 64
	parentCapture  = 1200
	tableRate      = 48
	surpriseBonus  = 780
	gainRate       = 10
	gainTempo      = 90
	gainLimit      = 2500

	// correction.go
	correctionWeight = 66
	correctionRate   = 27

	// picker.go
	victimWeight       = 8
	goodCaptureDivisor = 27
	checkBonus         = 12000

	// search.go
	unknownDepth    = 3
	hopelessBase    = 300
	hopelessSlope   = 200
	raisedReduction = 1

	// reduce.go
	reduceBase         = 60
	reduceSlope        = 41
	reduceWorsening    = 50
	reduceCut          = 160
	reduceRefuted      = 70
	reduceAfterCapture = 70
	reduceOnPV         = 80
	reducePV           = 60
	reduceCheck        = 55
	reduceCapture      = 80
	reduceHistory      = 160
	deeperMargin       = 105

	// extend.go
	singularDepth     = 6
	singularMargin    = 8
	doubleMargin      = 49
	doublePVMargin    = 280
	singularReduction = 2

	// prune.go
	hindsightReduction = 3
	hindsightMargin    = 268
	razorBase          = 328
	razorSlope         = 180
	aheadSlope         = 106
	aheadImproving     = 130
	nullSlope          = 31
	nullMargin         = 217
	nullReduction      = 4
	nullStep           = 250
	probCutMargin      = 241
	tableCutMargin     = 545
	lateBase           = 44
	lateSlope          = 14
	captureBase        = 480
	captureSlope       = 316
	noisyLoss          = 219
	historyLimit       = 4379
	pruneHistory       = 4
	futileBase         = 175
	futileSlope        = 112
	quietLoss          = 45

	// quiesce.go
	quiesceMoves  = 2
	quiesceMargin = 280
	promotionHope = 300
	quiesceLoss   = 71
)
