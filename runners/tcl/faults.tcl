# Turns a team's error into a fault that names its author's files and lines, and quotes no source.
namespace eval faults {
    variable MOST_PLACES 4
    variable LONGEST_REASON 1000
    # From a proc's name to the file and line where its body begins.
    variable origins {}

    # Tcl counts an error's line from the start of the proc, so note where each one starts.
    proc watchProcs {} {
        variable origins {}
        interp alias $::team ::tcl::NoteProc {} ::faults::noteProc
        $::team eval {trace add execution proc enter ::tcl::NoteProc}
    }

    proc noteProc {command _operation} {
        variable origins
        set frame [$::team eval {::info frame -2}]
        set name [lindex $command 1]
        set origin {}
        if {[dict exists $frame file]} {
            set line [expr {[dict get $frame line] + [regexp -all \n [lindex $command 2]]}]
            set origin [list [commands::ownName [dict get $frame file]] $line]
        }
        # An error names a proc as its caller did, with or without the namespace.
        set qualified [$::team eval {::namespace current}]::$name
        foreach key [list [namespace tail $name] $qualified $name] {
            dict set origins [string trimleft $key :] $origin
        }
    }

    # Nothing for a proc that is not the team's own.
    proc placeOf {procedure lineInBody} {
        variable origins
        set key [string trimleft $procedure :]
        if {![dict exists $origins $key]} return
        lassign [dict get $origins $key] file line
        if {$file eq ""} {return "$::ENTRY (line $lineInBody of proc $procedure)"}
        set channel [open $file]
        fconfigure $channel -encoding iso8859-1
        set lines [split [read $channel] \n]
        close $channel
        # A line that ends in a backslash is joined to the next before the body is counted.
        for {} {$lineInBody > 1} {incr line} {
            if {![string match {*\\} [lindex $lines $line-1]]} {incr lineInBody -1}
        }
        return $file:$line
    }

    # Innermost first.
    proc places {trace} {
        variable MOST_PLACES
        set places {}
        foreach {_ kind name line} [regexp -all -inline -line {^    \((procedure|file) "(.*)" line (\d+)\)$} $trace] {
            set place [expr {$kind eq "file" ? "[commands::ownName $name]:$line" : [placeOf $name $line]}]
            if {$place ne "" && $place ni $places} {lappend places $place}
            if {[llength $places] == $MOST_PLACES} break
        }
        expr {[llength $places] > 0 ? $places : [list $::ENTRY]}
    }

    proc line {message code trace} {
        variable LONGEST_REASON
        lassign $code class kind
        if {$class eq "FAULT"} {return "fault $kind [wire::quote $message]"}
        set callers [lassign [places $trace] where]
        if {$message eq {invalid command name "socket"}} {
            return "fault violation [wire::quote "$where: reached for the network (rule 99)"]"
        }
        # The later lines of Tcl's own messages quote the source.
        regexp {^[^\n]*} [string range $message 0 $LONGEST_REASON] reason
        if {[regexp {^invalid command name "(open|exec|glob|cd|pwd|load)"$} $reason]} {
            append reason " (a team has a safe interpreter, with no files or programs)"
        }
        set kind [expr {[regexp {^TCL MEMORY} $code] ? "memory" : "crash"}]
        return "fault $kind [wire::quote [join [list "$where: $reason" {*}$callers] "\n  called from "]]"
    }
}
