# Stresses the agent that footfall.toml names, every night.
#
# The runs, the pinned baseline and the exposure ledger are kept on the branch footfall-history. The first run that
# passes becomes the baseline. After that it moves only when you start this workflow by hand and fill in `promote`.
name: footfall nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      promote:
        description: "A run id to make the baseline, or 'afresh' to play without a baseline and pin the outcome"
        required: false

permissions:
  contents: write

concurrency:
  group: footfall-nightly

defaults:
  run:
    shell: bash

env:
  BRANCH: footfall-history

jobs:
  stress:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      # If the catalog is not in the repository, add a step that fetches it: `footfall fetch` gets the kit's.
      - name: Install
        env:
          FOOTFALL_SOURCE: ${{ vars.FOOTFALL_SOURCE }}
        run: |
          if [ -f requirements.txt ]; then
            pip install -r requirements.txt
          elif [ -f pyproject.toml ]; then
            pip install .
          fi
          if [ -n "$FOOTFALL_SOURCE" ]; then
            pip install "$FOOTFALL_SOURCE"
          fi
          if ! footfall --version; then
            echo "::error::Add footfall to the project's requirements, or set the repository variable" \
              "FOOTFALL_SOURCE to a git URL or a wheel that pip can install."
            exit 1
          fi

      - name: Restore the history
        id: restore
        run: |
          history="$RUNNER_TEMP/history"
          # Assigned first, so that an outage stops the job and is not taken for the first night.
          known=$(git ls-remote origin "refs/heads/$BRANCH")
          if [ -n "$known" ]; then
            git fetch --depth 1 origin "refs/heads/$BRANCH"
            git worktree add --detach "$history" FETCH_HEAD
          else
            git worktree add --detach --no-checkout "$history"
            git -C "$history" switch --orphan "$BRANCH"
          fi
          mkdir -p "$history/footfall-ledger" footfall-ledger
          cp -R "$history/footfall-ledger/." footfall-ledger

      - name: Stress
        env:
          PROMOTE: ${{ inputs.promote }}
        run: |
          results="$RUNNER_TEMP/history/results"
          stress() {
            footfall stress --results "$results" \
              --junit "$RUNNER_TEMP/out/junit.xml" --markdown "$RUNNER_TEMP/out/summary.md" "$@"
          }
          if [ -n "$PROMOTE" ] && [ "$PROMOTE" != afresh ]; then
            footfall promote --results "$results" -- "$PROMOTE"
          fi
          if [ -f "$results/BASELINE" ] && [ "$PROMOTE" != afresh ]; then
            stress
          else
            stress --baseline none
            footfall promote --results "$results" last
          fi

      - name: Save the history
        if: always() && steps.restore.outcome == 'success'
        run: |
          cp -R footfall-ledger "$RUNNER_TEMP/history"
          cd "$RUNNER_TEMP/history"
          git add --all --force
          if ! git diff --cached --quiet; then
            git -c user.name="footfall nightly" -c user.email="nightly@footfall.invalid" \
              commit --quiet --message "Stress $GITHUB_SHA"
            git push origin "HEAD:refs/heads/$BRANCH"
          fi

      - name: Show the summary
        if: always()
        run: |
          if [ -f "$RUNNER_TEMP/out/summary.md" ]; then
            cat "$RUNNER_TEMP/out/summary.md" >> "$GITHUB_STEP_SUMMARY"
            footfall report last --results "$RUNNER_TEMP/history/results" --output "$RUNNER_TEMP/out/report.html"
          fi

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: footfall-${{ github.run_attempt }}
          path: ${{ runner.temp }}/out
          if-no-files-found: ignore
