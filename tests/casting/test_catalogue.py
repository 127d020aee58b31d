from folkmoot.casting import catalogue
from folkmoot.core.language import has_han, is_traditional


def test_every_entry_is_worded_in_both_languages():
    for entry in (*catalogue.groups().values(), *catalogue.concerns().values()):
        assert all(text and not has_han(text) for text in entry.wording["en"]), entry.id
        assert all(has_han(text) for text in entry.wording["zh"]), entry.id
        assert not is_traditional("".join(entry.wording["zh"])), entry.id


def test_topics_are_found_in_both_languages_and_tie_known_groups():
    for topic in catalogue.topics().values():
        assert has_han(topic.words.pattern), topic.id
        assert not topic.words.find(" "), topic.id
        for group in topic.ties:
            needs_a_thing = "{thing}" in catalogue.groups()[group].wording["en"].name
            assert not needs_a_thing or all(topic.thing.values()), topic.id
