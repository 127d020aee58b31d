"""The public names of `folkmoot.social`."""

from folkmoot.social.circle import Circle as Circle
from folkmoot.social.events.extraction import extract as extract
from folkmoot.social.guard.findings import Finding as Finding
from folkmoot.social.happenings import Conclusion as Conclusion
from folkmoot.social.messages import Draft as Draft
from folkmoot.social.messages import Message as Message
from folkmoot.social.records import Belief as Belief
from folkmoot.social.records import Commitment as Commitment
from folkmoot.social.records import Event as Event
from folkmoot.social.records import Preference as Preference
from folkmoot.social.records import Relation as Relation
from folkmoot.social.rulings import Ruling as Ruling
from folkmoot.social.state.snapshot import Hit as Hit
from folkmoot.social.state.snapshot import Snapshot as Snapshot
