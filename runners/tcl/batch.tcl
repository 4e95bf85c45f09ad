# Plays many games at once, with a call from each of them in one request. Each has an interpreter of its own.
namespace eval batch {
    variable COMPASS {N NE E SE S SW W NW}
    variable HOOKS {InitializePoint WonPoint LostPoint GameOver}
    variable ANSWERS {N 0 NE 1 E 2 SE 3 S 4 SW 5 W 6 NW 7 KICK 8 STAY 9 PLAYER 9}

    # The words for each `distance * 8 + direction`.
    variable SIGHTINGS {}
    apply {{} {
        variable COMPASS
        variable SIGHTINGS
        for {set distance 0} {$distance < 80} {incr distance} {
            foreach way $COMPASS {lappend SIGHTINGS [list $way $distance]}
        }
    } ::batch}
    # From three bits for each direction to a word of the line protocol. Few patterns occur.
    variable arounds {}
    variable terrains {}
    # By slot: a game's interpreter followed by its players' commands, and its latest turn, which hooks can sense.
    variable games
    variable turns

    proc word {legend bits} {
        join [lmap shift {0 3 6 9 12 15 18 21} {string index $legend [expr {$bits >> $shift & 7}]}] {}
    }

    proc createAll {requests} {
        variable games
        variable turns
        join [lmap request [split $requests \;] {
            set game [lassign $request slot]
            set turns($slot) {}
            set failed [catch {
                set games($slot) [list game$slot {*}[loadTeam $game game$slot]]
                callIfDefined InitializeGame
            }]
            expr {$failed ? "!" : "k"}
        }] {}
    }

    proc hook {slot index} {
        variable HOOKS
        variable turns
        set ::team game$slot
        set ::senses::turn $turns($slot)
        callIfDefined [lindex $HOOKS $index]
        if {$index == 3} {interp delete game$slot}
    }

    proc callAll {records} {
        variable SIGHTINGS
        variable ANSWERS
        variable arounds
        variable terrains
        variable games
        variable turns
        variable ::senses::turn
        global team
        binary scan [binary decode base64 $records] i* numbers
        set answers ""
        foreach {slot player tick x y around terrain ball a b c d} $numbers {
            if {$player == 0} {
                append answers [expr {[catch {hook $slot $tick}] ? "!" : "k"}]
                continue
            }
            set game $games($slot)
            set team [lindex $game 0]
            if {![dict exists $arounds $around]} {dict set arounds $around [word ebtox $around]}
            if {![dict exists $terrains $terrain]} {dict set terrains $terrain [word fgsx $terrain]}
            set turn [list act $player $tick $x $y [dict get $arounds $around] [dict get $terrains $terrain]]
            if {$ball < 8} {
                lappend turn [lindex $SIGHTINGS $ball 0] - - - - - - - - -
            } else {
                lappend turn {*}[lindex $SIGHTINGS $ball] {*}[lindex $SIGHTINGS $a] {*}[lindex $SIGHTINGS $b] \
                    {*}[lindex $SIGHTINGS $c] {*}[lindex $SIGHTINGS $d]
            }
            set turns($slot) $turn
            if {[catch {dict get $ANSWERS [[lindex $game $player]]} answer]} {set answer !}
            append answers $answer
        }
        return $answers
    }

    # Answers requests until `end`.
    proc run {} {
        wire::answer [wire::lineOf ok]
        while {[gets stdin request] >= 0 && $request ne "end"} {
            set started [clock microseconds]
            set rest [string range $request [string length "games "] end]
            if {[string match games* $request]} {set answers [createAll $rest]} else {set answers [callAll $rest]}
            wire::answer [wire::lineOf "[expr {[clock microseconds] - $started}] $answers"]
        }
        foreach game [interp slaves] {interp delete $game}
    }
}
