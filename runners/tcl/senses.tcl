# The commands by which a team senses the game. Each proc with a capital is one of them.
namespace eval senses {
    variable COMPASS {N 0 NE 1 E 2 SE 3 S 4 SW 5 W 6 NW 7}
    variable OCCUPANTS {e EMPTY b BALL t TEAMMATE o OPPONENT x OUT}
    variable TERRAINS {f FIELD g GOAL s SIDELINE x OUT}
    # The words of the latest `act` request.
    variable turn {}

    proc offer {} {
        foreach command [info procs {[A-Z]*}] {interp alias team $command {} ::senses::$command}
    }

    proc newGame {settings} {
        variable turn {}
        foreach name {rules kickerFollows points width height kickDistance seed recording} value $settings {
            variable $name $value
        }
    }

    # Returns the number of the player on turn.
    proc newTurn {words} {
        variable turn $words
        lindex $words 0
    }

    proc word {index} {
        variable turn
        if {[llength $turn] == 0} {error "nothing can be sensed before the first turn"}
        set word [lindex $turn $index]
        expr {$word eq "-" ? "" : $word}
    }

    proc letter {index direction} {
        variable COMPASS
        if {![dict exists $COMPASS $direction]} {
            error "bad direction \"$direction\": must be N, NE, E, SE, S, SW, W, NW or PLAYER"
        }
        string index [word $index] [dict get $COMPASS $direction]
    }

    proc opponentWord {rank offset} {
        if {$rank ni {1 2 3 4}} {error "bad opponent \"$rank\": must be 1 (the nearest) to 4"}
        word [expr {6 + 2 * $rank + $offset}]
    }

    proc Rules {} {return $::senses::rules}
    proc KickerFollows {} {return $::senses::kickerFollows}
    proc PointsToWin {} {return $::senses::points}
    proc XSize {} {return $::senses::width}
    proc YSize {} {return $::senses::height}
    proc KickDistance {} {return $::senses::kickDistance}

    proc PlayerNumber {} {word 0}
    proc Tick {} {word 1}
    proc PlayerX {} {word 2}
    proc PlayerY {} {word 3}
    proc BallDirection {} {word 6}
    proc BallDistance {} {word 7}
    proc OpponentDirection {rank} {opponentWord $rank 0}
    proc OpponentDistance {rank} {opponentWord $rank 1}

    proc View {direction} {
        variable OCCUPANTS
        if {$direction eq "PLAYER"} {return TEAMMATE}
        dict get $OCCUPANTS [letter 4 $direction]
    }

    proc Terrain {direction} {
        variable TERRAINS
        if {$direction ne "PLAYER"} {return [dict get $TERRAINS [letter 5 $direction]]}
        if {[PlayerY] in [list 0 [expr {[YSize] - 1}]]} {return SIDELINE}
        if {[PlayerX] in [list 0 [expr {[XSize] - 1}]]} {return GOAL}
        return FIELD
    }

    proc Content {direction item} {
        switch -- $item {
            EMPTY - BALL - TEAMMATE - OPPONENT - OUT {string equal [View $direction] $item}
            FIELD - GOAL - SIDELINE {string equal [Terrain $direction] $item}
            default {error "bad item \"$item\": must be EMPTY, BALL, TEAMMATE, OPPONENT, OUT, FIELD, GOAL or SIDELINE"}
        }
    }
}
