#!/bin/sh
# The main job on Buszkowski's example. Usage: demo.sh FOLDER-OF-ROUGHCAT OUTPUT-FOLDER
set -eu
PATH=$1:$PATH
mkdir -p "$2"
cp "$(dirname "$0")/kazimierz.sample" "$2"
cd "$2"

# step STATUS TITLE COMMAND: shows the command, runs it, and checks its exit status.
step() {
    printf '\n# %s\n$ %s\n' "$2" "$3"
    status=0
    sh -c "$3" 2>&1 || status=$?
    [ "$status" = "$1" ]
}

step 0 'Three sentences, with their functor-argument structures' 'cat kazimierz.sample'
step 0 'Learn a grammar, with two types for "teaches" and one for each other word' \
    'roughcat learn kazimierz.sample -k 1 --bound teaches=2 | tee learned.cg'
step 0 'With two types for any word there are many hypotheses' \
    'roughcat learn kazimierz.sample -k 2 --all --count'
step 0 'LA: what they all generate' 'roughcat lower kazimierz.sample -k 2 | tee lower.cg'
step 0 'Prove that the learned grammar includes LA' \
    'roughcat include lower.cg learned.cg --proof inclusion.proof'
step 0 'Check the proof' 'roughcat check inclusion.proof lower.cg learned.cg'
step 1 'The converse fails' 'roughcat include learned.cg lower.cg --smallest'
step 0 'Parse a new sentence' 'roughcat parse learned.cg "a logician teaches a logician"'
step 0 'Draw it' 'roughcat parse learned.cg "a logician teaches a logician" -o derivation.svg'
step 0 'Draw the automaton' 'roughcat draw learned.cg -o automaton.svg'
printf '\nThe pictures are derivation.svg and automaton.svg, in %s\n' "$2"
