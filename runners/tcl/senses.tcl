# The commands by which a team senses the game. They are aliases into this interpreter: a copy of their code for
# each of a batch's games would not fit in the processor's cache.
namespace eval senses {
    namespace export {[A-Z]*}
    # The words of the latest `act` request to the team that is being called.
    variable turn {}
    variable PLACES {N 0 NE 1 E 2 SE 3 S 4 SW 5 W 6 NW 7}
    variable OCCUPANTS {e EMPTY b BALL t TEAMMATE o OPPONENT x OUT}
    variable TERRAINS {f FIELD g GOAL s SIDELINE x OUT}

    # `game` is the words of the `game` request.
    proc offer {game} {
        variable turn {}
        variable width [lindex $game 4] height [lindex $game 5]
        foreach name {Rules KickerFollows PointsToWin XSize YSize KickDistance} value [lrange $game 1 6] {
            $::team eval [list proc $name {} [list return $value]]
        }
        foreach command [info procs {[A-Z]*}] {interp alias $::team $command {} $command}
    }

    proc PlayerNumber {} {variable turn; lindex $turn 1}
    proc Tick {} {variable turn; lindex $turn 2}
    proc PlayerX {} {variable turn; lindex $turn 3}
    proc PlayerY {} {variable turn; lindex $turn 4}
    proc BallDirection {} {variable turn; lindex $turn 7}
    proc BallDistance {} {variable turn; string trim [lindex $turn 8] -}
    proc OpponentDirection {rank} {opponentWord $rank 0}
    proc OpponentDistance {rank} {opponentWord $rank 1}

    proc opponentWord {rank offset} {
        variable turn
        if {$rank ni {1 2 3 4}} {error "bad opponent \"$rank\": must be 1 (the nearest) to 4"}
        string trim [lindex $turn [expr {7 + 2 * $rank + $offset}]] -
    }

    # What one of the turn's two words of eight letters says of a direction.
    proc letter {word direction} {
        variable PLACES
        variable turn
        if {![dict exists $PLACES $direction]} {
            error "bad direction \"$direction\": must be N, NE, E, SE, S, SW, W, NW or PLAYER"
        }
        if {[llength $turn] == 0} {error "no square can be seen before the first turn"}
        string index [lindex $turn $word] [dict get $PLACES $direction]
    }

    proc View {direction} {
        variable OCCUPANTS
        expr {$direction eq "PLAYER" ? "TEAMMATE" : [dict get $OCCUPANTS [letter 5 $direction]]}
    }

    proc Terrain {direction} {
        variable TERRAINS
        variable width
        variable height
        if {$direction ne "PLAYER"} {return [dict get $TERRAINS [letter 6 $direction]]}
        if {[PlayerY] == 0 || [PlayerY] == $height - 1} {return SIDELINE}
        if {[PlayerX] == 0 || [PlayerX] == $width - 1} {return GOAL}
        return FIELD
    }

    proc Content {direction item} {
        # Nearly every team asks this at every turn.
        if {$item eq "BALL" && $direction ne "PLAYER"} {return [expr {[letter 5 $direction] eq "b"}]}
        switch -- $item {
            EMPTY - BALL - TEAMMATE - OPPONENT - OUT {expr {[View $direction] eq $item}}
            FIELD - GOAL - SIDELINE {expr {[Terrain $direction] eq $item}}
            default {
                error "bad item \"$item\": must be EMPTY, BALL, TEAMMATE, OPPONENT, OUT, FIELD, GOAL or SIDELINE"
            }
        }
    }
}
# So that Tcl's own messages name them as a team does.
namespace import ::senses::*
