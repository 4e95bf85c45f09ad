# Runs a team in Tcl over the line protocol. The working directory holds the team's files.
# Each game has a new safe interpreter, whose commands for the game are aliases of procs in this one.

foreach part {wire faults senses commands} {
    source -encoding utf-8 [file join [file dirname [info script]] $part.tcl]
}

set entry [lindex $argv 0]
set HOOKS {pointStart InitializePoint pointWon WonPoint pointLost LostPoint gameOver GameOver}
set ACTIONS {N N NE NE E E SE SE S S SW SW W W NW NW KICK KICK PLAYER STAY STAY STAY}

proc defines {name} {
    llength [interp eval team [list ::info commands ::$name]]
}

proc callIfDefined {name} {
    if {[defines $name]} {interp eval team $name}
}

proc loadTeam {settings} {
    if {[interp exists team]} {interp delete team}
    interp create -safe team
    senses::newGame $settings
    wire::newGame $senses::recording
    senses::offer
    commands::offer
    faults::watchProcs
    interp eval team [list expr "srand($senses::seed)"]
    commands::source $::entry
    foreach player {Player1 Player2 Player3 Player4} {
        if {![defines $player]} {throw {FAULT crash} "$::entry: the team has no proc $player"}
    }
}

proc act {senses} {
    set player Player[senses::newTurn $senses]
    set action [interp eval team $player]
    if {[dict exists $::ACTIONS $action]} {return [dict get $::ACTIONS $action]}
    set answered "$player answered [wire::quote [string range $action 0 59]]"
    throw {FAULT invalid-action} \
        "[faults::placeOf $player 1]: $answered, but an action is N, NE, E, SE, S, SW, W, NW, KICK or PLAYER"
}

proc answerTo {request} {
    set words [lassign [split $request] call]
    switch -- $call {
        act {return [act $words]}
        name {
            loadTeam {tcl 0 7 79 33 10 0 0}
            return "name [wire::quote [string range [callIfDefined TeamName] 0 99]]"
        }
        game {
            loadTeam $words
            callIfDefined InitializeGame
        }
        default {
            if {[dict exists $::HOOKS $call]} {callIfDefined [dict get $::HOOKS $call]}
        }
    }
    return ok
}

proc serve {} {
    while {[gets stdin request] >= 0} {
        if {[catch {answerTo $request} answer details]} {set answer [faults::line $answer $details]}
        wire::answer $answer
    }
}

serve
