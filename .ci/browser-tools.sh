# shellcheck shell=bash
# Installs the browsers, and the packages that tests/browser needs. Source it from the project's root.

missing=()
command -v "${CHROMIUM:-chromium}" > /dev/null || missing+=(chromium)
command -v "${FIREFOX:-firefox-esr}" > /dev/null || missing+=(firefox-esr)
command -v npm > /dev/null || missing+=(nodejs npm)
# The tests measure text, so the browser needs real fonts.
(( ${#missing[@]} == 0 )) || apt_install "${missing[@]}" fonts-dejavu-core fonts-liberation
npm ci --prefix tests/browser --include=dev --no-audit --no-fund
