"""One room, merged from its last import, the app and its file."""

from itertools import count

from crawltracker.rules.dungeon.rooms import Exit, Room, Secret, name_from_beyond, room_beyond
from crawltracker.rules.loot import find_loot, loot_items
from crawltracker.rules.loot.likeness import find_likeness, same_amounts
from crawltracker.rules.pairing import Pairing, likeness, same_things, telling_words
from crawltracker.rules.record import replace
from crawltracker.session.prep.exits import joined, without_loose_ends
from crawltracker.session.prep.merging import Merge

_SECRET_FIELDS = ("text", "trap", "hint", "dc", "mechanism", "mechanism_dc", "door", "loot")
_EXIT_FIELDS = ("direction", "kind", "note", "dc", "guessed")


def rekeyed_name(exit_name: str, keys: dict[str, str]) -> str:
    """An exit's name, once the room beyond has its key in `keys`."""
    beyond = room_beyond(exit_name)
    return name_from_beyond(exit_name, keys.get(beyond, beyond))


def rekeyed(room: Room, keys: dict[str, str]) -> Room:
    """The room under its key in `keys`, without exits to rooms that have none there."""
    return replace(
        room,
        key=keys[room.key],
        exits=tuple(replace(way, to=keys.get(way.to, "")) for way in room.exits if not way.to or way.to in keys),
        secrets=tuple(replace(secret, door=rekeyed_name(secret.door, keys)) for secret in room.secrets),
        filed=room.filed and rekeyed(replace(room.filed, key=room.key), keys),
    )


def as_imported(room: Room) -> Room:
    """The room marked as coming from a file, with a number for each secret."""
    secrets = (replace(each, number=number, imported=True) for number, each in enumerate(room.secrets, 1))
    exits = (replace(way, imported=True) for way in room.exits)
    return replace(room, secrets=tuple(secrets), exits=tuple(exits), imported=True)


def base_of(room: Room) -> Room:
    """The room as it was last imported. All else counts as the GM's own work."""
    if not room.imported:
        return Room(key=room.key, level=room.level, spot=room.spot)
    base = room.filed or room
    return replace(
        base,
        secrets=tuple(secret for secret in base.secrets if secret.imported),
        exits=tuple(way for way in base.exits if way.imported),
    )


def merged(base: Room, ours: Room, theirs: Room, first_number: int, merge: Merge) -> Room:
    """Merge a room, numbering new secrets from `first_number`. It remembers the file's version if that differs."""
    theirs = _numbered(as_imported(theirs), base, ours, first_number)
    theirs = replace(theirs, spot=theirs.spot or (ours.spot if theirs.level == base.level else None))
    # What was made in the app and has since come through the file is the file's from now on.
    base, ours = _adopted(base, theirs), _adopted(ours, theirs)
    where = f"room {ours.title}"
    room = merge.fields(base, ours, theirs, ("level", "across", "entrance", "page"), f"the facts of {where}")
    room = replace(
        room,
        name=merge.value(base.name, ours.name, theirs.name, f"the name of {where}"),
        description=merge.text(base.description, ours.description, theirs.description, f"the text of {where}"),
        features=merge.lines(base.features, ours.features, theirs.features, f"a feature of {where}"),
        foes=merge.lines(base.foes, ours.foes, theirs.foes, f"the foes of {where}"),
        secrets=_secrets(base, ours, theirs, merge, f"a secret of {where}"),
        exits=_exits(base, ours, theirs, merge, f"an exit of {where}"),
        spot=theirs.spot if room.level == theirs.level else ours.spot,
        order=theirs.order,
        imported=True,
        unnumbered=theirs.unnumbered,
        filed=None,
    )
    room = without_loose_ends(room)
    return room if room == theirs else replace(room, filed=theirs)


def _numbered(theirs: Room, base: Room, ours: Room, first_number: int) -> Room:
    """Number the file's secrets. One that was here before, perhaps reworded, keeps its number and so stays found."""
    known = {secret.number for secret in base.secrets}
    old = [*base.secrets, *(secret for secret in ours.secrets if secret.number not in known)]
    new = theirs.secrets
    current = {secret.number: secret for secret in ours.secrets}
    pairing = Pairing(new, old)
    for version in (old, [current.get(secret.number, secret) for secret in old]):
        pairing.by(
            lambda secret: (secret.text, secret.mechanism, secret.loot, secret.door), in_order=True, old_as=version
        )
        pairing.by(lambda secret: (secret.text, secret.mechanism, secret.loot), in_order=True, old_as=version)
    pairing.by_likeness(_secret_likeness)
    fresh = count(first_number)
    numbers = (old[pairing.pairs[place]].number if place in pairing.pairs else next(fresh) for place in range(len(new)))
    return replace(theirs, secrets=tuple(replace(each, number=n) for each, n in zip(new, numbers, strict=True)))


def _secret_likeness(new: Secret, old: Secret) -> float:
    """Many are called no more than "Hidden treasure" or "A trap", so what they hold and how they work count first."""
    if not old.imported:
        return new.text == old.text
    finds, old_finds = (loot_items(secret.loot) or find_loot(secret.text, {}) for secret in (new, old))
    if finds and old_finds:
        if not same_things(finds, old_finds, find_likeness):
            return 0
        if same_amounts(" ".join(finds), " ".join(old_finds)):
            return 3 + _wording_likeness(new, old)
    return _wording_likeness(new, old)


def _wording_likeness(new: Secret, old: Secret) -> float:
    by_name, by_details = likeness(new.text, old.text), likeness(new.mechanism, old.mechanism)
    if not by_name and telling_words(new.text) and telling_words(old.text):
        return bool(new.mechanism) and new.mechanism == old.mechanism  # It was renamed, or else it is another.
    both_have_details = telling_words(new.mechanism) and telling_words(old.mechanism)
    if both_have_details and not by_details and telling_words(new.text) < 2:
        return 0
    return by_name + by_details + (new.text == old.text)


def _adopted(room: Room, theirs: Room) -> Room:
    numbers, names = {secret.number for secret in theirs.secrets}, {way.name for way in theirs.exits}
    return replace(
        room,
        secrets=tuple(replace(each, imported=True) if each.number in numbers else each for each in room.secrets),
        exits=tuple(replace(way, imported=True) if way.name in names else way for way in room.exits),
    )


def _secrets(base: Room, ours: Room, theirs: Room, merge: Merge, where: str) -> tuple[Secret, ...]:
    was, here, filed = ({secret.number: secret for secret in room.secrets} for room in (base, ours, theirs))
    found = (merge.item(was.get(n), here.get(n), filed.get(n), _SECRET_FIELDS, where) for n in filed | here)
    return tuple(filter(None, found))


def _exits(base: Room, ours: Room, theirs: Room, merge: Merge, where: str) -> tuple[Exit, ...]:
    was, here, filed = ({way.name: way for way in room.exits} for room in (base, ours, theirs))
    # An exit that was traced from a map is no edit of the file's, so a guess on either side gives way to the other.
    both = {name for name in here.keys() & filed.keys() - was.keys() if here[name].guessed or filed[name].guessed}
    exits = {
        name: merge.item(was.get(name), here.get(name), filed.get(name), _EXIT_FIELDS, where)
        for name in filed | here
        if name not in both
    }
    exits |= {name: joined(filed[name], here[name]) for name in both}
    return tuple(filter(None, map(exits.get, filed | here)))
