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
	doubleMargin      = 30
	doublePVMargin    = 200
	singularReduction = 2

	// prune.go
	hindsightReduction = 3
	hindsightMargin    = 200
	razorBase          = 500
	razorSlope         = 280
	aheadSlope         = 80
	aheadImproving     = 130
	nullSlope          = 20
	nullMargin         = 200
	nullReduction      = 4
	nullStep           = 250
	probCutMargin      = 200
	tableCutMargin     = 450
	lateBase           = 44
	lateSlope          = 14
	captureBase        = 330
	captureSlope       = 280
	noisyLoss          = 220
	historyLimit       = 4200
	pruneHistory       = 4
	futileBase         = 150
	futileSlope        = 130
	quietLoss          = 45

	// quiesce.go
	quiesceMoves  = 2
	quiesceMargin = 250
	promotionHope = 300
	quiesceLoss   = 90
)
