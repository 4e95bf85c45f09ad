# Drawing, and what a team gets in place of the commands that a safe interpreter lacks or should lack.
namespace eval commands {
    variable ROOT [pwd]

    # The commands and namespaces that keep nothing outside their interpreter. No channel can be opened.
    variable PER_GAME {
        append apply array binary break case catch close concat const continue coroinject coroprobe coroutine dict
        eof error eval expr fblocked fcopy fileevent for foreach format fpclassify gets global if incr info join
        lappend lassign ledit lindex linsert list llength lmap lpop lrange lremove lrepeat lreplace lreverse
        lsearch lseq lset lsort namespace package proc read regexp regsub rename return scan seek set split string
        subst switch tailcall tell throw time trace try unset uplevel upvar variable while yield yieldto
        ::tcl ::tcl::array ::tcl::binary ::tcl::dict ::tcl::info ::tcl::mathfunc ::tcl::mathop ::tcl::namespace
        ::tcl::prefix ::tcl::string
    }

    # A script that takes all the rest from a new interpreter. They are all alike, so it is made once.
    variable removal {}
    proc removal {} {
        variable PER_GAME
        variable removal
        if {$removal ne ""} {return $removal}
        foreach name [$::team eval {concat [info commands] [namespace children] [namespace children ::tcl]}] {
            if {$name in $PER_GAME} continue
            append removal [expr {[string match ::* $name] ? "namespace delete $name" : "rename $name {}"}] \n
        }
        return $removal
    }

    proc offer {teamSeed} {
        $::team eval [expr {$::SHARES_PROCESS ? [removal] : {namespace delete ::tcl::clock}}]
        foreach command {puts flush source file exit DrawSquare DrawLine DrawLabel DrawHeat} {
            interp alias $::team $command {} ::commands::$command
        }
        foreach command {clock pid} {interp alias $::team $command {} ::commands::$command $teamSeed}
    }

    # A file's path from the team's root, or nothing if it is outside.
    proc ownName {path} {
        variable ROOT
        set path [::file normalize $path]
        if {[string first $ROOT/ $path] == 0} {string range $path [string length $ROOT/] end}
    }

    proc source {args} {
        set name [ownName [lindex $args end]]
        if {$name eq "" || ![::file isfile $name]} {
            error "cannot source \"[lindex $args end]\": a team has its own files, but no other team beside it"
        }
        $::team invokehidden source -encoding utf-8 ./$name
    }

    proc file {operation args} {
        if {$operation ni {dirname extension join rootname split tail}} {
            error "file $operation is not offered: a team can only source its own files"
        }
        ::file $operation {*}$args
    }

    proc puts {args} {
        if {[llength $args] ni {1 2 3}} {error {wrong # args: should be "puts ?-nonewline? ?channelId? string"}}
        set unfinished [expr {[llength $args] > 1 && [lindex $args 0] eq "-nonewline"}]
        wire::log [lindex $args end][expr {$unfinished ? "" : "\n"}]
        return
    }

    proc flush {_channel} {}

    proc exit {{status 0}} {
        error "called exit $status"
    }

    # Teams of Tcl Soccer's day seed their own generators from these two, so both follow the game's seed.
    proc clock {seed unit args} {
        if {$unit ni {seconds milliseconds microseconds clicks}} {error "clock $unit is not offered to teams"}
        expr {$seed >> 1}
    }

    proc pid {seed} {
        expr {$seed % 32767 + 1}
    }

    proc square {x y} {
        return "{\"x\":[expr {double($x)}],\"y\":[expr {double($y)}]}"
    }

    # A mark that makes no sense is left out, so that a game goes the same way when it is not recorded.
    proc draw {kind color details} {
        if {!$::wire::recording} return
        catch {wire::note draw "{\"kind\":\"$kind\",\"color\":[wire::quote $color],[uplevel 1 [list subst $details]]}"}
        return
    }

    proc DrawSquare {x y {color ""}} {
        draw square $color {"at":[square $x $y]}
    }

    proc DrawLine {fromX fromY toX toY {color ""}} {
        draw line $color {"from":[square $fromX $fromY],"to":[square $toX $toY]}
    }

    proc DrawLabel {x y text {color ""}} {
        draw label $color {"at":[square $x $y],"text":[wire::quote [string range $text 0 99]]}
    }

    proc DrawHeat {cells {color ""}} {
        draw heat $color {"cells":\[[join [lmap number $cells {expr {double($number)}}] ,]\]}
    }
}
