namespace Zdolab
{
    /// The wall clock and chance as a mod sees them: both come from the run, so that a seed repeats.
    public static partial class Replay
    {
        const long TicksPerReading = 10;

        static readonly DateTime RunStart = new(2026, 1, 1, 12, 0, 0, DateTimeKind.Utc);

        sealed class State
        {
            public long Ticks;
            public Random Chance;
        }

        /// Since the run began. No two readings are equal, so a loop that waits for the clock ends.
        public static long Ticks
        {
            get
            {
                var state = PerPeer<State>.Value;
                var now = Process.IsRunning ? Microseconds() * TimeSpan.TicksPerMicrosecond : 0;
                return state.Ticks = Math.Max(now, state.Ticks + TicksPerReading);
            }
        }

        public static DateTime UtcNow => RunStart.AddTicks(Ticks);

        public static Random Chance => PerPeer<State>.Value.Chance ??= new Random(Process.IsRunning ? Seed() : 0);
    }
}

namespace Zdolab.Shims
{
    public static partial class Calls
    {
        // Every peer's time zone is UTC.
        public static DateTime DateTime_get_UtcNow() => Replay.UtcNow;
        public static DateTime DateTime_get_Now() => Replay.UtcNow;
        public static DateTime DateTime_get_Today() => Replay.UtcNow.Date;
        public static DateTimeOffset DateTimeOffset_get_UtcNow() => Replay.UtcNow;
        public static DateTimeOffset DateTimeOffset_get_Now() => Replay.UtcNow;
        public static TimeZoneInfo TimeZoneInfo_get_Local() => TimeZoneInfo.Utc;
        public static int Environment_get_TickCount() => (int)Environment_get_TickCount64();
        public static long Environment_get_TickCount64() => Replay.Ticks / TimeSpan.TicksPerMillisecond;

        public static Random Random_New() => new(Replay.Chance.Next());
        public static Random Random_get_Shared() => Replay.Chance;

        public static Guid Guid_NewGuid()
        {
            var bytes = new byte[16];
            Replay.Chance.NextBytes(bytes);
            bytes[7] = (byte)(bytes[7] & 0x0F | 0x40);  // version 4
            bytes[8] = (byte)(bytes[8] & 0x3F | 0x80);
            return new Guid(bytes);
        }
    }
}

namespace Zdolab.Shims.System.Diagnostics
{
    public class Stopwatch
    {
        public static readonly long Frequency = TimeSpan.TicksPerSecond;
        public static readonly bool IsHighResolution = true;

        long earlierTicks, startedAt;

        public bool IsRunning { get; private set; }
        public long ElapsedTicks => earlierTicks + (IsRunning ? Replay.Ticks - startedAt : 0);
        public long ElapsedMilliseconds => ElapsedTicks / TimeSpan.TicksPerMillisecond;
        public TimeSpan Elapsed => new(ElapsedTicks);

        public static long GetTimestamp() => Replay.Ticks;

        public static Stopwatch StartNew()
        {
            var watch = new Stopwatch();
            watch.Start();
            return watch;
        }

        public void Start()
        {
            if (!IsRunning) (startedAt, IsRunning) = (Replay.Ticks, true);
        }

        public void Stop() => (earlierTicks, IsRunning) = (ElapsedTicks, false);

        public void Reset() => (earlierTicks, IsRunning) = (0, false);

        public void Restart()
        {
            Reset();
            Start();
        }
    }
}
