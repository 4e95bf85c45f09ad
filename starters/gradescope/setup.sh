#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image on Ubuntu.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
tools=${GRIDSOCCER_TOOLS:-/opt/gridsoccer}
node_release=${NODE_RELEASE_URL:-https://nodejs.org/dist/latest-v22.x}
umask 022

wheels=("$source"/gridsoccer-*.whl)
if [ ${#wheels[@]} != 1 ] || [ ! -f "${wheels[0]}" ]; then
  echo "Put one gridsoccer wheel in the zip, beside setup.sh. In a clone, 'pip wheel .' makes it." >&2
  exit 1
fi

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends ca-certificates curl python3-venv tcl
python3 -m venv "$tools"
# requirements.txt lists the packages that teams in Python may import.
"$tools/bin/pip" install --quiet "${wheels[0]}" --requirement "$source/requirements.txt"
# They may not read the built-in teams.
chmod go= "$tools"/lib/*/site-packages/gridsoccer/_product/dist

# Ubuntu's own Node is too old.
cd "$tools"
architecture=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
checksum=$(curl -fsSL "$node_release/SHASUMS256.txt" | grep "linux-$architecture.tar.gz$")
archive=${checksum##* }
curl -fsSLO "$node_release/$archive"
sha256sum --check <<<"$checksum"
tar --extract --file "$archive" --strip-components 1 --no-same-owner
rm "$archive"

# Teams in Python run as this user, who owns nothing.
id gridsoccer-team >/dev/null 2>&1 || useradd --system --no-create-home --shell /usr/sbin/nologin gridsoccer-team

# A mistake in the rubric or in this set-up then fails the build, and not a student's submission.
export PATH="$tools/bin:$PATH"
trial=$(mktemp -d)
gridsoccer new "$trial/submission/team.py" >/dev/null
GRIDSOCCER_TEAM_USER=gridsoccer-team gridsoccer check "$trial/submission"
GRIDSOCCER_TEAM_USER=gridsoccer-team gridsoccer grade "$trial/submission" --trust \
  --rubric "$source/rubric.yml" --games 2 --out "$trial/results"
rm -r "$trial"
