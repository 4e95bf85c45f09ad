# The commands by which a team senses the game. For speed, these run in the team's own interpreter, where
# `turn` holds the words of the latest `act` request and `game` those of the `game` request.
# The usual ones avoid `dict` and `string`, which are slower in a safe interpreter.
namespace eval ::gridsoccer {
    namespace export {[A-Z]*}
    variable OCCUPANTS
    array set OCCUPANTS {e EMPTY b BALL t TEAMMATE o OPPONENT x OUT}
    variable TERRAINS
    array set TERRAINS {f FIELD g GOAL s SIDELINE x OUT}
    variable turn {}

    proc play {request} {
        variable turn $request
        switch -- [lindex $request 1] {
            1 {uplevel #0 Player1}
            2 {uplevel #0 Player2}
            3 {uplevel #0 Player3}
            4 {uplevel #0 Player4}
        }
    }

    proc Rules {} {lindex $::gridsoccer::game 1}
    proc KickerFollows {} {lindex $::gridsoccer::game 2}
    proc PointsToWin {} {lindex $::gridsoccer::game 3}
    proc XSize {} {lindex $::gridsoccer::game 4}
    proc YSize {} {lindex $::gridsoccer::game 5}
    proc KickDistance {} {lindex $::gridsoccer::game 6}

    proc PlayerNumber {} {variable turn; lindex $turn 1}
    proc Tick {} {variable turn; lindex $turn 2}
    proc PlayerX {} {variable turn; lindex $turn 3}
    proc PlayerY {} {variable turn; lindex $turn 4}
    proc BallDirection {} {variable turn; lindex $turn 7}
    proc BallDistance {} {string trim [lindex $::gridsoccer::turn 8] -}
    proc OpponentDirection {rank} {opponentWord $rank 0}
    proc OpponentDistance {rank} {opponentWord $rank 1}

    proc opponentWord {rank offset} {
        if {$rank ni {1 2 3 4}} {error "bad opponent \"$rank\": must be 1 (the nearest) to 4"}
        string trim [lindex $::gridsoccer::turn [expr {7 + 2 * $rank + $offset}]] -
    }

    # What one of the turn's two words of eight letters says of a direction.
    proc letter {word direction} {
        variable turn
        set place [lsearch -exact {N NE E SE S SW W NW} $direction]
        if {$place < 0} {error "bad direction \"$direction\": must be N, NE, E, SE, S, SW, W, NW or PLAYER"}
        if {[llength $turn] == 0} {error "no square can be seen before the first turn"}
        lindex [split [lindex $turn $word] {}] $place
    }

    proc View {direction} {
        variable OCCUPANTS
        expr {$direction eq "PLAYER" ? "TEAMMATE" : $OCCUPANTS([letter 5 $direction])}
    }

    proc Terrain {direction} {
        variable TERRAINS
        if {$direction ne "PLAYER"} {return $TERRAINS([letter 6 $direction])}
        if {[PlayerY] == 0 || [PlayerY] == [YSize] - 1} {return SIDELINE}
        if {[PlayerX] == 0 || [PlayerX] == [XSize] - 1} {return GOAL}
        return FIELD
    }

    proc Content {direction item} {
        variable turn
        # Nearly every team asks this at every turn, and nearly always nothing is there.
        if {$item eq "BALL" && [lindex $turn 5] eq "eeeeeeee" && $direction in {N NE E SE S SW W NW}} {return 0}
        switch -- $item {
            EMPTY - BALL - TEAMMATE - OPPONENT - OUT {expr {[View $direction] eq $item}}
            FIELD - GOAL - SIDELINE {expr {[Terrain $direction] eq $item}}
            default {
                error "bad item \"$item\": must be EMPTY, BALL, TEAMMATE, OPPONENT, OUT, FIELD, GOAL or SIDELINE"
            }
        }
    }
}
namespace import ::gridsoccer::*
