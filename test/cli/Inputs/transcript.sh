# shellcheck shell=bash
# For tests that are a shell session. They run in the empty folder $1, with copies of the inputs.
set -euo pipefail
inputs=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
rm -rf "$1"
mkdir -p "$1"
cd "$1"
cp "$inputs"/*.ll .

# Runs a command line. Prints it, its output, its errors after "2>", and its status unless that is 0.
show() {
    local status=0
    echo "\$ $1"
    (eval "$1") </dev/null >../"${PWD##*/}".out 2>../"${PWD##*/}".err || status=$?
    filter <../"${PWD##*/}".out
    filter <../"${PWD##*/}".err | sed 's/^/2> /'
    ((!status)) || echo "exit status $status"
}

# Drops the excerpts, and the wording that belongs to a rule.
filter() {
    sed -E -e '/^ +[0-9]* \| /d' \
        -e 's/(note|warning|error|remark): .*( \(fix[a-z]+\)) (\[[a-z-]+\])$/\1:\2 \3/;t' \
        -e 's/(note|warning|error|remark): .* (\[[a-z-]+\])$/\1: \2/'
}
