# The commands by which a team senses the game. For speed, these run in the team's own interpreter, where
# `turn` holds the words of the latest `act` request and `game` those of the `game` request.
namespace eval ::gridsoccer {
    namespace export {[A-Z]*}
    variable COMPASS {N 0 NE 1 E 2 SE 3 S 4 SW 5 W 6 NW 7}
    variable OCCUPANTS {e EMPTY b BALL t TEAMMATE o OPPONENT x OUT}
    variable TERRAINS {f FIELD g GOAL s SIDELINE x OUT}
    variable turn {}

    proc play {player request} {
        variable turn $request
        uplevel #0 $player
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
    proc beside {index legend direction} {
        variable COMPASS
        variable turn
        if {![dict exists $COMPASS $direction]} {
            error "bad direction \"$direction\": must be N, NE, E, SE, S, SW, W, NW or PLAYER"
        }
        if {[llength $turn] == 0} {error "no square can be seen before the first turn"}
        dict get $legend [string index [lindex $turn $index] [dict get $COMPASS $direction]]
    }

    proc View {direction} {
        if {$direction eq "PLAYER"} {return TEAMMATE}
        variable OCCUPANTS
        beside 5 $OCCUPANTS $direction
    }

    proc Terrain {direction} {
        if {$direction ne "PLAYER"} {return [beside 6 $::gridsoccer::TERRAINS $direction]}
        if {[PlayerY] == 0 || [PlayerY] == [YSize] - 1} {return SIDELINE}
        if {[PlayerX] == 0 || [PlayerX] == [XSize] - 1} {return GOAL}
        return FIELD
    }

    proc Content {direction item} {
        switch -- $item {
            EMPTY - BALL - TEAMMATE - OPPONENT - OUT {string equal [View $direction] $item}
            FIELD - GOAL - SIDELINE {string equal [Terrain $direction] $item}
            default {
                error "bad item \"$item\": must be EMPTY, BALL, TEAMMATE, OPPONENT, OUT, FIELD, GOAL or SIDELINE"
            }
        }
    }
}
namespace import ::gridsoccer::*
