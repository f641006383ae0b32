#!/usr/bin/env bash
# usage: check.sh MYRIAD [--record]
# Describes the headers and the CLI, and compares them with their records. docs/integration.md says how to add to the API.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
now=$(mktemp)
trap 'rm -f "$now"' EXIT

"$here/describe_api.sh" >"$now"
"$here/describe_cli.sh" "$1" >>"$now"
"$here/compare.sh" "$now" "${@:2}"
