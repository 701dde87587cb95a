title: Introductory Python
parts:
  - name: immutable
    type: choice
    multiple: true
    points: 2
    prompt: Select all the immutable types.
    options: {a: list, b: tuple, c: str, d: dict, e: set, f: int}
  - name: sliced
    type: value
    points: 1
    prompt: What is `[n * n for n in range(1, 8)][1:6:2]`?
  - name: tally
    type: value
    points: 1
    prompt: |
      What is `d` after this code?

      ```python
      d = {}
      for i, ch in enumerate("banana"):
          d[ch] = d.get(ch, 0) + i
      ```
  - name: is_leap
    type: function
    points: 2
    prompt: Write `is_leap(year)`, which returns whether a year is a Gregorian leap year.
  - name: count_words
    type: function
    points: 2
    prompt: >-
      Write `count_words(text)`, which returns a dict from each word, in lower case, to its count.
      Words are separated by whitespace. Strip the characters `.,!?` from both ends of each word.
  - name: second_largest
    type: function
    points: 2
    prompt: >-
      Write `second_largest(numbers)`, which returns the second largest distinct value of a list, or
      `None` if there is none.
  - name: run_lengths
    type: function
    points: 2
    prompt: >-
      Write `run_lengths(text)`, which returns a list of `(character, count)` pairs, one for each
      run of equal consecutive characters.
