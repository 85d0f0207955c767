name: Corpusgate
description: Decides which documents may enter an AI assistant's index, and which must leave it.
branding: { icon: shield, color: blue }

inputs:
  paths:
    description: The folders and files to gate, one a line.
    required: true
  policy:
    description: The policy file. Give this, or console.
  key:
    description: The workspace's key, from a secret. Needed unless console is given.
  console:
    description: The address of a console, which gives the policy and the key, gets the run and keeps the history.
  token:
    description: The console's token, from a secret.
  public-key:
    description: Refuse a policy that this key, or a successor of it, has not signed.
  index:
    description: The index's name in the console.
    default: default
  assistant:
    description: Whose decisions to apply, if the policy names several assistants.
  out:
    description: The output folder. Give each index its own, since the cached history is found by it.
    default: corpus
  options:
    description: Further options of corpusgate check, one a line, such as --source=handbook.
  update-index:
    description: The path of a program that applies the output folder, its one argument, to the index.
  first-run:
    description: true lets the run start without a history.
    default: "false"
  cache:
    description: false leaves it to the workflow to keep history.jsonl in the output folder.
    default: "true"

outputs:
  exit-code:
    description: 0 if the build passed, 1 if the policy failed it, and 2 if the check could not run.
    value: ${{ steps.check.outputs.exit-code }}
  admitted:
    description: The number of admitted documents, which is 0 after a failed build.
    value: ${{ steps.check.outputs.admitted }}
  held:
    description: The number of held documents.
    value: ${{ steps.check.outputs.held }}
  to-purge:
    description: The number of documents that the check listed for removal from the index.
    value: ${{ steps.check.outputs.to-purge }}
  out:
    description: The output folder's absolute path. Empty if the check could not run.
    value: ${{ steps.check.outputs.out }}
  report:
    description: The absolute path of report.json. Empty if the check could not run.
    value: ${{ steps.check.outputs.report }}

runs:
  using: composite
  steps:
    - name: Read the inputs
      id: setup
      shell: bash
      env:
        HAS_KEY: ${{ inputs.key != '' }}
        CONSOLE: ${{ inputs.console }}
        FIRST_RUN: ${{ inputs.first-run }}
        CACHE: ${{ inputs.cache }}
      run: |
        refuse() { echo "::error title=Corpusgate could_not_run::$1"; exit 2; }
        [[ $FIRST_RUN =~ ^(true|false)?$ ]] || refuse "The input first-run must be true or false."
        [[ $CACHE =~ ^(true|false)$ ]] || refuse "The input cache must be true or false."
        # Each machine would make a key of its own, and no waiver or receipt would match.
        [[ $HAS_KEY == true || -n $CONSOLE ]] || refuse "Give the input key, from a secret, or the input console."
        if [[ $CACHE == true && -z $CONSOLE ]]; then
          # A cache entry cannot be replaced, so each needs a new key. A restore takes the newest.
          echo "cache-key=corpus-history-$(node --print 'crypto.randomUUID()')" >> "$GITHUB_OUTPUT"
        fi

    - name: Install Corpusgate
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/install-action.mjs"

    - name: Restore the history
      if: steps.setup.outputs.cache-key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ inputs.out }}/history.jsonl
        key: ${{ steps.setup.outputs.cache-key }}
        restore-keys: corpus-history-

    # A failed build still has removals, so its exit code waits for the last step. `check` sets the other outputs.
    - name: Check
      id: check
      shell: bash
      env:
        CORPUSGATE_KEY: ${{ inputs.key }}
        CORPUSGATE_TOKEN: ${{ inputs.token }}
        PATHS: ${{ inputs.paths }}
        POLICY: ${{ inputs.policy }}
        CONSOLE: ${{ inputs.console }}
        PUBLIC_KEY: ${{ inputs.public-key }}
        INDEX: ${{ inputs.index }}
        ASSISTANT: ${{ inputs.assistant }}
        OUT: ${{ inputs.out }}
        OPTIONS: ${{ inputs.options }}
        FIRST_RUN: ${{ inputs.first-run }}
      run: |
        args=()
        add_lines() { while read -r line; do [[ -z $line ]] || args+=("$line"); done <<< "$1"; }
        add_lines "$OPTIONS"
        args+=("--out=$OUT" "--index=$INDEX")
        [[ -z $POLICY ]] || args+=("--policy=$POLICY")
        [[ -z $CONSOLE ]] || args+=("--console=$CONSOLE")
        [[ -z $PUBLIC_KEY ]] || args+=("--public-key=$PUBLIC_KEY")
        [[ -z $ASSISTANT ]] || args+=("--assistant=$ASSISTANT")
        [[ $FIRST_RUN == true ]] || args+=(--expect-history)
        args+=(--)
        add_lines "$PATHS"
        code=0
        corpusgate check "${args[@]}" || code=$?
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"

    # Saved before the index changes: a document that no history lists would never be purged.
    - name: Save the history
      if: steps.setup.outputs.cache-key != '' && steps.check.outputs.out != ''
      uses: actions/cache/save@v4
      with:
        path: ${{ inputs.out }}/history.jsonl
        key: ${{ steps.setup.outputs.cache-key }}-checked

    - name: Stop unless the history was saved # A save that fails is only a warning.
      if: steps.setup.outputs.cache-key != '' && steps.check.outputs.out != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ inputs.out }}/history.jsonl
        key: ${{ steps.setup.outputs.cache-key }}-checked
        lookup-only: true
        fail-on-cache-miss: true

    - name: Update the index
      if: inputs.update-index != '' && steps.check.outputs.out != ''
      shell: bash
      env:
        PROGRAM: ${{ inputs.update-index }}
        OUT: ${{ inputs.out }}
      run: |
        "$PROGRAM" "$OUT"

    - name: Confirm the update
      if: inputs.update-index != '' && steps.check.outputs.out != ''
      shell: bash
      env:
        CORPUSGATE_KEY: ${{ inputs.key }}
        CORPUSGATE_TOKEN: ${{ inputs.token }}
        CONSOLE: ${{ inputs.console }}
        INDEX: ${{ inputs.index }}
        OUT: ${{ inputs.out }}
      run: corpusgate index confirm --all "--out=$OUT" "--index=$INDEX" ${CONSOLE:+"--console=$CONSOLE"}

    - name: Save the confirmed history
      if: steps.setup.outputs.cache-key != '' && inputs.update-index != '' && steps.check.outputs.out != ''
      uses: actions/cache/save@v4
      with:
        path: ${{ inputs.out }}/history.jsonl
        key: ${{ steps.setup.outputs.cache-key }}-confirmed

    - name: End with the check's exit code
      shell: bash
      env:
        CODE: ${{ steps.check.outputs.exit-code }}
      run: exit "$CODE"
