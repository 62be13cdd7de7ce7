"""The signer's second hand, for vocabularies whose signs take two."""

import math

from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.signer.people import People
from harf.recognition.signer.scout import Scout
from harf.recognition.signer.track import Track

_SEARCH_SECONDS = 0.1
_REACHES = (3.2, 5.0)  # windows about the followed hand, in its crop's widths; searches take them in turn
_ONE_HAND = 0.1  # crop widths between like joints, on average, under which two looks have found one hand


class OtherHand:
    """It is known by the followed hand: of its size, of its owner, and not there before it."""

    def __init__(self, scout: Scout, people: People) -> None:
        self._scout, self._people = scout, people
        self._hand: Hand | None = None
        self._searched_at, self._searches = -math.inf, 0

    def follow(self, frame: Frame, track: Track | None) -> Hand | None:
        last, self._hand = self._hand, None
        if track is None:
            return None
        if last and (hand := self._scout.measure(frame, last.region)) and self._is_partner(hand, track):
            self._hand = hand
        elif last or frame.time - self._searched_at >= _SEARCH_SECONDS:
            self._hand = self._search(frame, track)
        return self._hand

    def _search(self, frame: Frame, track: Track) -> Hand | None:
        self._searched_at, self._searches = frame.time, self._searches + 1
        followed = track.hand.region
        middle = (followed.x + track.owner.face.x) / 2
        window = Region(middle, followed.y, followed.size * _REACHES[self._searches % len(_REACHES)])
        for palm in self._scout.palms_in(frame, window):
            if math.dist(palm[:2], followed[:2]) < _ONE_HAND * followed.size:
                continue
            hand = self._scout.measure(frame, palm)
            if hand and self._is_partner(hand, track) and not track.backdrop.older.shows(frame.pixels, hand):
                return hand
        return None

    def _is_partner(self, hand: Hand, track: Track) -> bool:
        followed = track.hand
        gap = float(abs(hand.points - followed.points).sum(axis=1).mean())
        if gap < _ONE_HAND * followed.region.size or not hand.region.is_alike(followed.region):
            return False
        owner = self._people.owner(hand, track.owner)
        return owner is track.owner or not (owner.has_face or track.owner.has_face)
