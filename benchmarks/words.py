"""Counts the picture words, and measures what gives the reading drill's answers away: make word-figures"""

from collections import Counter
from random import Random

from harf.alphabets.letter_order import letter_groups
from harf.alphabets.picture_words import picture_words, words_using
from harf.classroom.activities.activity import Context
from harf.classroom.activities.read import ReadWord
from harf.classroom.lessons.course import Course
from harf.classroom.lessons.register import Register
from harf.classroom.setup import Setup
from harf.classroom.starter_lists import starter_setup
from harf.classroom.transcript import Transcript
from harf.models.bundle import open_bundle

ROUNDS = 10
ALPHABETICAL = ("ابتث", "جحخ", "دذرز", "سشصض", "طظعغ", "فقكل", "منهوية")


def questions(bundle, word_list, rounds=ROUNDS):
    """Plays the drill. Yields the answer, the choices, and whether their pictures were shown."""
    context = Context(
        course=Course(bundle, Setup(lists=(word_list,))),
        register=Register(),
        transcript=Transcript(""),
        random=Random(0),
        count=print,
        say=lambda _: None,
        is_demo=lambda: False,
    )
    drill = ReadWord(context)
    for _ in range(rounds * len(word_list.words)):
        picks = {target.action: target.text for target in drill.targets() if target.text}
        is_pictured = bool(drill.view()["pictures"])
        for pick in picks:
            drill.act(pick)
        answer = next(picks[pick] for pick, mark in drill.view()["marks"].items() if mark == "right")
        yield answer, list(picks.values()), is_pictured
        context.now += 60
        drill.advance()


def give_aways(bundle, word_lists, rounds=ROUNDS):
    """The share of questions in which each clue alone leaves only the answer."""
    folds = str.maketrans(dict(bundle.vocabulary.folds))
    counts, asked = Counter(), 0
    for word_list in word_lists:
        clues = {
            "first letter": lambda word: word.translate(folds)[0],
            "last letter": lambda word: word.translate(folds)[-1],
            "length": lambda word: len(word.translate(folds)),
            "being in the list": word_list.words.__contains__,
        }
        for answer, choices, is_pictured in questions(bundle, word_list, rounds):
            asked += 1
            for name, clue in clues.items():
                counts[name] += [*map(clue, choices)].count(clue(answer)) == 1
            counts["(pictures shown at once)"] += is_pictured
    return {name: count / asked for name, count in counts.items()}


def main():
    bundle = open_bundle()
    entries = picture_words(bundle.vocabulary)
    print(f"{len(entries)} words and {sum(len(entry.synonyms) for entry in entries)} synonyms")
    lists = starter_setup(bundle.vocabulary).lists
    print(*(f"{len(each.words):4} {each.name}" for each in lists), sep="\n")
    course = ["".join(group) for group in letter_groups(bundle.vocabulary)]
    for order, groups in (("alphabetical", ALPHABETICAL), ("the course", course)):
        met = ("".join(groups[:count]) for count in range(1, len(groups) + 1))
        print(
            f"Words after each group, {order}:", *(len(words_using(each, bundle.vocabulary)) for each in met)
        )
    levels = len({entry.level for entry in entries})
    rows = {"level 1": lists[:1], "all levels": lists[:levels], "all topics": lists[levels:]}
    for name, word_lists in rows.items():
        shares = give_aways(bundle, word_lists)
        print(f"{name}:", ", ".join(f"{clue} {share:.1%}" for clue, share in shares.items()))


if __name__ == "__main__":
    main()
