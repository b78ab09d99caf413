"""Door, Sign, TextInput, and the account that signs a text."""

from harness.dotnet import items
from harness.dotnet.faces import ASSIGN, declare, extend
from peers.game.buildings import Door, Sign, TextInput
from peers.game.buildings.text_input import local_account

door = declare("class Door : MonoBehaviour", Door)
door.field("ZNetView m_nview", lambda door: door.nview)
door.field("string m_name", lambda door: door.token, ASSIGN)
door.field("ItemDrop m_keyItem", lambda door: items.item_drop(door.key_item), items.named("key_item"))
door.field("bool m_canNotBeClosed", lambda door: door.can_not_be_closed, ASSIGN)
door.field("bool m_checkGuardStone", lambda door: door.check_guard_stone, ASSIGN)
door.method("void Awake()", Door.awake)
door.method("void UpdateState()", Door.update_state)
door.method("bool CanInteract()", Door.can_interact)
door.method(
    "bool HaveKey(Humanoid player, bool matchWorldLevel = true)", Door.have_key, harmless="matchWorldLevel"
)
door.method("bool Interact(Humanoid character, bool hold, bool alt)", Door.interact)
door.method("bool UseItem(Humanoid user, ItemDrop.ItemData item)", Door.use_item)
door.method("void Open(Vector3 userDir)", Door.open)
door.method("void RPC_UseDoor(long uid, bool forward)", Door.rpc_use_door)

sign = declare("class Sign : MonoBehaviour", Sign)
sign.field("ZNetView m_nview", lambda sign: sign.nview)
sign.field("string m_name", lambda sign: sign.token, ASSIGN)
sign.field("string m_defaultText", lambda sign: sign.default_text, ASSIGN)
sign.field("int m_characterLimit", lambda sign: sign.character_limit, ASSIGN)
sign.method("void Awake()", Sign.awake)
sign.method("void UpdateText()", Sign.update_text)
sign.method("bool Interact(Humanoid character, bool hold, bool alt)", Sign.interact)
sign.method("bool UseItem(Humanoid user, ItemDrop.ItemData item)", Sign.use_item)
sign.method("string GetText()", Sign.get_text)
sign.method("void SetText(string text)", Sign.set_text)

box = declare("class TextInput : MonoBehaviour", TextInput)
box.static.property("TextInput instance", lambda game: vars(game).get("text_input"))
box.method("internal void Ask(Callback receive, int charLimit)", TextInput.request_text)
box.method("void Hide()", TextInput.hide)

extend("Game").static.property("internal string LocalAccount", local_account)
