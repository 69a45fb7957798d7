package main

// The search's parameters. Margins are in the units of a score.
const (
	aspirationWidth = 24

	// history.go
	bonusSlope     = 200
	bonusLimit     = 2000
	penaltySlope   = 300
	penaltyLimit   = 1800
	quietRate      = 96
	refutedRate    = 48
	parentRate     = 24
	parentLateRate = 64
	parentCapture  = 1200
	tableRate      = 48
	surpriseBonus  = 900
	gainRate       = 10
	gainTempo      = 80
	gainLimit      = 2500

	// correction.go
	correctionWeight = 100
	correctionRate   = 32

	// picker.go
	victimWeight       = 8
	goodCaptureDivisor = 32
	checkBonus         = 10000

	// search.go
	unknownDepth    = 4
	hopelessBase    = 300
	hopelessSlope   = 200
	raisedReduction = 1

	// reduce.go
	reduceBase         = 60
	reduceSlope        = 45
	reduceWorsening    = 50
	reduceCut          = 160
	reduceRefuted      = 70
	reduceAfterCapture = 80
	reduceOnPV         = 80
	reducePV           = 60
	reduceCheck        = 60
	reduceCapture      = 80
	reduceHistory      = 150
	deeperMargin       = 80

	// extend.go
	singularDepth     = 6
	singularMargin    = 8
	doubleMargin      = 30
	doublePVMargin    = 200
	singularReduction = 2

	// prune.go
	hindsightReduction = 3
	hindsightMargin    = 200
	razorBase          = 500
	razorSlope         = 300
	aheadSlope         = 100
	aheadImproving     = 120
	nullSlope          = 20
	nullMargin         = 200
	nullReduction      = 4
	nullStep           = 250
	probCutMargin      = 220
	tableCutMargin     = 450
	lateBase           = 32
	lateSlope          = 8
	captureBase        = 300
	captureSlope       = 250
	noisyLoss          = 220
	historyLimit       = 3500
	pruneHistory       = 4
	futileBase         = 150
	futileSlope        = 130
	quietLoss          = 40

	// quiesce.go
	quiesceMoves  = 2
	quiesceMargin = 250
	promotionHope = 300
	quiesceLoss   = 80
)
