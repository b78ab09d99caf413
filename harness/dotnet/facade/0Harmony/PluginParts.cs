using System.Collections.Concurrent;
using HarmonyLib;

namespace Zdolab
{
    /// Marks a static method of a test's own that stands in for a member which zdolab lacks, such as "Ship.GetSpeed".
    /// It takes the object, unless the member is static, and then as many of the arguments as it wants.
    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed class FillsGapAttribute(string member) : Attribute
    {
        public readonly string Member = member;
    }

    /// Marks a class whose `Prefix`, `Postfix` or `Finalizer` is applied in place of a transpiler that zdolab cannot apply.
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class FillsTranspilerAttribute(Type type, string method) : Attribute
    {
        public readonly string Target = $"{Open.NameOf(type)}.{method}";
    }
}

namespace Zdolab.Patching
{
    /// Tells the verdict of a plugin's patches as it loads, so that those never applied are counted too, and installs
    /// its stand-ins.
    public static class PluginParts
    {
        /// `Patches` holds a name and a source for each. `Fills` holds metadata tokens, which are the same on every peer.
        sealed record Found(string[][] Patches, int[] Fills);

        sealed class TranspilerFills : Dictionary<string, Type>;

        static readonly ConcurrentDictionary<(string Path, string Plugin), Found> Scanned = [];

        public static void Declare(Type plugin, Type pluginBase)
        {
            var found = Scanned.GetOrAdd((plugin.Assembly.Location, plugin.FullName), _ => Scan(plugin, pluginBase));
            Patcher.DeclarePatches(found.Patches);
            foreach (var member in found.Fills.Select(plugin.Module.ResolveMember))
            {
                if (member is Type patches) FillTranspiler(patches);
                foreach (var fill in member.GetCustomAttributes<FillsGapAttribute>()) Fill(fill.Member, (MethodInfo)member);
            }
        }

        static Found Scan(Type plugin, Type pluginBase)
        {
            var types = AccessTools.GetTypesFromAssembly(plugin.Assembly);
            // Among several plugins, only what is inside one's class is known to be its own.
            if (types.Count(each => each.IsSubclassOf(pluginBase) && !each.IsAbstract) > 1)
                types = [.. types.Where(each => each == plugin || each.FullName.StartsWith(plugin.FullName + "+"))];
            var patches =
                from type in types
                from patch in new PatchClass(type).Look()
                where patch.Target is { IsInert: false }
                select new[] { BoundPatch.PartName(patch.Kind, patch.Target, patch.Info.method), Site.Of(patch.Info.method) };
            var fills = types.SelectMany(each => each.GetMethods(AccessTools.allDeclared).Append<MemberInfo>(each))
                .Where(each =>
                    each.IsDefined(typeof(FillsGapAttribute), false) || each.IsDefined(typeof(FillsTranspilerAttribute), false));
            return new([.. patches], [.. fills.Select(each => each.MetadataToken)]);
        }

        static ModPart StandInPart(string name, MethodInfo method) =>
            Patcher.PartOf("stand-in", method.Module.Assembly.GetName().Name, name, Site.Of(method));

        static void Fill(string member, MethodInfo method)
        {
            if (!method.IsStatic) throw new ArgumentException($"{method.Name} stands in for {member}, so it must be static");
            var part = StandInPart(member, method);
            Open.Fill(member, (owner, arguments) =>
            {
                object[] offered = owner is Type ? arguments : [owner, .. arguments];
                object[] taken = [.. method.GetParameters()
                    .Select(each => Open.As(offered.ElementAtOrDefault(each.Position), each.ParameterType))];
                object result = null;
                part.Run(() => result = Bridge.Invoke(method, null, taken));
                return result;
            });
        }

        static void FillTranspiler(Type patches)
        {
            var target = patches.GetCustomAttribute<FillsTranspilerAttribute>().Target;
            Process.State<TranspilerFills>()[target] = patches;
            foreach (var each in Registry.All.FindAll(each =>
                each.RewritesCode && each.Target.Title == target && !Transpiling.IsApplied(each)))
                LeaveOut(each);
        }

        /// A transpiler that cannot be applied is a gap, unless the test has a stand-in for it.
        internal static void LeaveOut(BoundPatch transpiler)
        {
            var (target, fills) = (transpiler.Target, Process.State<TranspilerFills>());
            if (!target.IsEmulated || !fills.TryGetValue(target.Title, out var type))
            {
                transpiler.Part.LeaveUnattached(target.Title);
                return;
            }
            transpiler.Part.LeaveUnattached("");
            if (type == null) return;
            fills[target.Title] = null;  // it stands in for every transpiler on the method, once
            Registry.Add(
                [.. new PatchClass(type).Patches().Select(each => new BoundPatch(each.Kind, each.Info, target, transpiler.Owner)
            {
                Part = StandInPart($"the transpiler on {target.Title}", each.Info.method),
            })]);
        }
    }
}
