#!/bin/sh
# Without a template, macOS's mktemp ignores TMPDIR for a folder that all of the user's programs share, and that the
# sandbox therefore closes. A script would go on with an empty path. This one hands it a template in TMPDIR.
options='' prefix=tmp
while getopts :dqut: option; do
    case $option in
        t) prefix=$OPTARG ;;
        d | q | u) options="$options -$option" ;;
        *) exec /usr/bin/mktemp "$@" ;;
    esac
done
[ "$OPTIND" -le $# ] && exec /usr/bin/mktemp "$@"
exec /usr/bin/mktemp $options "${TMPDIR%/}/$prefix.XXXXXXXXXX"
