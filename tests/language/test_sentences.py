from reactcli.language.sentences import sentences


def test_a_footnotes_mark_after_a_full_stop_ends_the_sentence():
    text = "Fares rose.³ The 40 m² Hall is new. Is that enough?¹²\n요금이 올랐다.⁴ 승객은 줄었다."
    assert [text[start:end] for start, end in sentences(text)] == [
        "Fares rose.",
        "The 40 m² Hall is new.",
        "Is that enough?",
        "요금이 올랐다.",
        "승객은 줄었다.",
    ]
