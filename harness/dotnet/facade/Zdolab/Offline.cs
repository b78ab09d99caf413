using System.ComponentModel;
using System.Net;
using System.Net.Http;
using System.Net.Sockets;

namespace Zdolab;

/// The `offline` setting. The linker calls `Check` before each call that would leave the process.
/// It catches accidents only: reflection and native code go round it.
public static class Offline
{
    sealed class State
    {
        public bool IsOn;
    }

    public static void TurnOn() => PerPeer<State>.Value.IsOn = true;

    public static void Check(string way, string member, string place)
    {
        if (!PerPeer<State>.Value.IsOn) return;
        Site.Current = place.Contains(':') ? place : null;
        Open.NoteGap($"{member} (refused, as the run is offline)");
        var unreachable = new SocketException((int)SocketError.NetworkUnreachable);
        throw way switch
        {
            "web" => new WebException(unreachable.Message, unreachable, WebExceptionStatus.NameResolutionFailure, null),
            "http" => new HttpRequestException(unreachable.Message, unreachable),
            "process" => new Win32Exception("No process can be started while the run is offline"),
            _ => unreachable,
        };
    }
}
