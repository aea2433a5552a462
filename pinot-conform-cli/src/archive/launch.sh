# shellcheck shell=bash
# How Java is found and started, for the checkout's launcher and the archive's.

fail() {
  echo "error: $1" >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || fail "cannot find $java. Install a JDK, 17 or later, or point JAVA_HOME at one."

# launch JAR CLASSES ARGUMENT..., where CLASSES is a class-data archive, or empty.
launch() {
  local jar=$1 classes=$2
  shift 2

  # In the C locale Java cannot read an argument or a file name that is not ASCII.
  case $(locale charmap 2>/dev/null) in
    '' | ANSI_X3.4-1968 | US-ASCII) export LC_ALL=C.UTF-8 ;;
  esac

  local options=(-Dfile.encoding=UTF-8 -Dsun.misc.unsafe.memory.access=allow -Xlog:disable)
  [ ! -f "$classes" ] || options+=("-XX:SharedArchiveFile=$classes")
  # The optimising compiler pays for itself only in the commands that may run for long.
  case ${1:-} in
    # With little inlining it compiles Pinot's large methods in half the time, and they run about as fast.
    load | restore | rewrite | promote) options+=(-XX:FreqInlineSize=50 -XX:InlineSmallCode=500 -XX:MaxInlineLevel=6) ;;
    query) ;;
    *) options+=(-XX:TieredStopAtLevel=1) ;;
  esac

  # JAVA_OPTS is split into words, but not expanded as file names. It comes last, so it wins.
  set -f
  # shellcheck disable=SC2086
  exec "$java" "${options[@]}" ${JAVA_OPTS:-} -jar "$jar" "$@"
}
