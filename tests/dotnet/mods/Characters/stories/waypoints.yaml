format: 1
title: A hotkey, a command and a word in chat each share a waypoint
server: {mods: [waypoints.fixed]}
peers:
  astrid: {mods: [waypoints.fixed], at: [1000, 1000]}
  bjorn: {mods: [waypoints.fixed], at: [3000, 1000], link: delay 60ms}
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {peer: astrid, do: press, key: P}
  - {peer: astrid, do: press, key: LeftAlt+P}
  - {peer: astrid, do: console, line: wp the mine}
  - {peer: astrid, do: chat, text: "!wp home"}
  - {do: wait_until, event: {kind: MessageShown, peer: bjorn}, count: 3}
  - {do: expect, peer: bjorn, member: Waypoints.Names, equals: [here, the mine, home]}
