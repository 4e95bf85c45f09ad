# Turns a team's error into a fault that names its author's files and lines, and quotes no source.
namespace eval faults {
    variable MOST_PLACES 4
    variable LONGEST_REASON 1000
    # From a proc's name to the file and line where its body begins.
    variable origins {}

    # Tcl counts an error's line from the start of the proc, so note where each one starts.
    proc watchProcs {} {
        variable origins {}
        interp alias team ::tcl::NoteProc {} ::faults::noteProc
        interp eval team {trace add execution proc enter ::tcl::NoteProc}
    }

    proc noteProc {command _operation} {
        variable origins
        set frame [interp eval team {::info frame -2}]
        if {![dict exists $frame file]} return
        set name [lindex $command 1]
        set line [expr {[dict get $frame line] + [regexp -all \n [lindex $command 2]]}]
        set origin [list [commands::ownName [dict get $frame file]] $line]
        # An error names a proc as its caller did, with or without the namespace.
        set qualified [interp eval team {::namespace current}]::$name
        foreach key [list [namespace tail $name] $qualified $name] {
            dict set origins [string trimleft $key :] $origin
        }
    }

    proc placeOf {procedure lineInBody} {
        variable origins
        set key [string trimleft $procedure :]
        if {![dict exists $origins $key]} {return "$::entry (line $lineInBody of proc $procedure)"}
        lassign [dict get $origins $key] file line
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
            if {$place ni $places && [llength [lappend places $place]] == $MOST_PLACES} break
        }
        expr {[llength $places] > 0 ? $places : [list $::entry]}
    }

    proc line {message details} {
        variable LONGEST_REASON
        lassign [dict get $details -errorcode] class kind
        if {$class eq "FAULT"} {return "fault $kind [wire::quote $message]"}
        set callers [lassign [places [dict get $details -errorinfo]] where]
        if {$message eq {invalid command name "socket"}} {
            return "fault violation [wire::quote "$where: reached for the network (rule 99)"]"
        }
        # The later lines of Tcl's own messages quote the source.
        regexp {^[^\n]*} [string range $message 0 $LONGEST_REASON] reason
        if {[regexp {^invalid command name "(open|exec|glob|cd|pwd|load)"$} $reason]} {
            append reason " (a team has a safe interpreter, with no files or programs)"
        }
        set kind [expr {[regexp {^TCL MEMORY} [dict get $details -errorcode]] ? "memory" : "crash"}]
        return "fault $kind [wire::quote [join [list "$where: $reason" {*}$callers] "\n  called from "]]"
    }
}
