title: Strings and dictionaries
parts:
  - name: word_counts
    type: function
    points: 2
    prompt: >-
      Write `word_counts(text)`, which returns a dict from each lower-cased word to its count. Words
      are separated by whitespace. Strip `.,!?` from both ends of a word, and skip it if nothing is left.
  - name: caesar
    type: function
    points: 2
    prompt: >-
      Write `caesar(text, shift)`, which moves each English letter `shift` places on, wrapping round
      and keeping its case. Other characters stay. `shift` is any integer.
  - name: run_length
    type: function
    points: 2
    prompt: Write `run_length(text)`, which encodes runs of a character, so that `aaabcc` gives `a3b1c2`.
  - name: invert
    type: function
    points: 2
    prompt: >-
      Write `invert(mapping)`, which returns a dict from each value to the sorted list of the keys that have it.
  - name: best_student
    type: function
    points: 2
    prompt: >-
      `scores` maps names to lists of marks. Write `best_student(scores)`, which returns the name with
      the highest mean, the alphabetically first on a tie. Skip students with no marks, and return
      `None` if nobody has any.
