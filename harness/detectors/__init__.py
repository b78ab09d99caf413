"""The detectors that watch every run."""

from harness.detectors.admin_rights import AdminRights
from harness.detectors.asset_leak import AssetLeak
from harness.detectors.config_leak import ConfigLeak
from harness.detectors.disconnected import Disconnected
from harness.detectors.divergence import Divergence
from harness.detectors.dropped_message import DroppedMessage
from harness.detectors.handler_exception import HandlerException
from harness.detectors.item_ledger import ItemLedger
from harness.detectors.join_failure import JoinFailure
from harness.detectors.lost_update import LostUpdate
from harness.detectors.not_a_number import NotANumber
from harness.detectors.owner_taken_in_use import OwnerTakenInUse
from harness.detectors.queue_pressure import QueuePressure
from harness.detectors.server_area import ServerArea
from harness.detectors.silent_owner import SilentOwner
from harness.detectors.stale_id import StaleId
from harness.detectors.two_compilers import TwoCompilers
from harness.detectors.two_owners import TwoOwners
from harness.detectors.unsaved_change import UnsavedChange
from harness.detectors.unsent_at_close import UnsentAtClose
from harness.detectors.unsimulated import Unsimulated
from harness.detectors.world_data_loss import WorldDataLoss
from peers.game.detector import Detector

__all__ = ["DETECTORS"]

DETECTORS: list[type[Detector]] = [
    AdminRights,
    AssetLeak,
    ConfigLeak,
    Divergence,
    DroppedMessage,
    HandlerException,
    ItemLedger,
    JoinFailure,
    Disconnected,  # leaves to JoinFailure what that has reported
    LostUpdate,
    NotANumber,
    OwnerTakenInUse,
    QueuePressure,
    ServerArea,
    SilentOwner,
    StaleId,
    TwoCompilers,
    TwoOwners,
    UnsavedChange,
    UnsentAtClose,
    Unsimulated,
    WorldDataLoss,
]
