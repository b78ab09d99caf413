using System.Reflection.Emit;
using HarmonyLib;
using Zdolab.Shims;

namespace Zdolab.Patching;

/// A straight run of instructions that takes the place of one known instruction. It has no branches.
sealed class Snippet
{
    /// `Run` is given the values that it pops, and what the method holds.
    sealed record Operation(int Pops, int Pushes, Func<object[], Frame, object> Run);

    sealed record Frame(object Instance, object[] Locals);

    List<Operation> operations;
    Type[] inputs;

    /// Null unless it can be run here, and leaves the stack as `original` does.
    public static Snippet Of(List<CodeInstruction> instructions, CodeInstruction original, bool hasInstance, int[] locals)
    {
        var operations = instructions.ConvertAll(each => Translate(each, hasInstance, locals));
        var expected = Translate(original, false, []);
        var depth = expected.Pops;
        foreach (var each in operations)
        {
            if (each == null || depth < each.Pops) return null;
            depth += each.Pushes - each.Pops;
        }
        return depth == expected.Pushes ? new() { operations = operations, inputs = InputsOf(original) } : null;
    }

    /// `given` is what the instruction takes from the stack, and then the locals.
    public object Run(object[] given, object instance)
    {
        var values = given.Zip(inputs, Values.To).ToList();
        var frame = new Frame(instance, [.. given.Skip(inputs.Length).Select(each => Values.To(each, typeof(object)))]);
        foreach (var each in operations)
        {
            var popped = values[^each.Pops..].ToArray();
            values.RemoveRange(values.Count - each.Pops, each.Pops);
            values.AddRange(Enumerable.Repeat(each.Run(popped, frame), each.Pushes));
        }
        return values.FirstOrDefault();
    }

    public static bool IsLacking(object operand) => operand is LackingConstructor || Open.IsSynthetic(operand as MemberInfo);

    static Type[] InputsOf(CodeInstruction code) => code.operand switch
    {
        MethodInfo { IsStatic: false } method => [method.DeclaringType, .. method.GetParameters().Types()],
        MethodBase method => method.GetParameters().Types(),
        FieldInfo field when code.opcode == OpCodes.Ldfld => [field.DeclaringType],
        _ => [],
    };

    static Operation Translate(CodeInstruction code, bool hasInstance, int[] locals) => (code.opcode.Name, code.operand) switch
    {
        _ when IsLacking(code.operand) => null,
        ("nop" or "box" or "castclass", _) => new(0, 0, (_, _) => null),
        ("pop", _) => new(1, 0, (_, _) => null),
        ("dup", _) => new(1, 2, (values, _) => values[0]),
        ("ldnull", _) => new(0, 1, (_, _) => null),
        ("ldstr", var text) => new(0, 1, (_, _) => text),
        _ when code.LoadsConstant() && code.Number() is { } number =>
            new(0, 1, (_, _) => number is sbyte small ? (int)small : number),
        _ when code.IsLdarg(0) && hasInstance => new(0, 1, (_, frame) => frame.Instance),
        ("ldloc" or "ldloc.s", IConvertible number) when Array.IndexOf(locals, number.ToInt32(null)) is >= 0 and var at =>
            new(0, 1, (_, frame) => frame.Locals[at]),
        ("ldfld", FieldInfo field) => new(1, 1, (values, _) => Calls.FieldInfo_GetValue(field, values[0])),
        ("ldsfld", FieldInfo field) => new(0, 1, (_, _) => Calls.FieldInfo_GetValue(field, null)),
        ("conv.i4", _) => new(1, 1, (values, _) => (int)Convert.ToDouble(values[0])),
        ("conv.r4", _) => new(1, 1, (values, _) => Convert.ToSingle(values[0])),
        ("add" or "sub" or "mul" or "div", _) => new(2, 1, (values, _) => Calculate(code.opcode.Name, values[0], values[1])),
        ("newobj", ConstructorInfo constructor) => new(InputsOf(code).Length, 1, (values, _) =>
            constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, [.. values.Zip(InputsOf(code), Open.As)], null)),
        ("call" or "callvirt", MethodInfo method) when !InputsOf(code).Any(each => each.IsByRef) => Call(method, InputsOf(code)),
        _ => null,
    };

    static Operation Call(MethodInfo method, Type[] types) =>
        new(types.Length, method.ReturnType == typeof(void) ? 0 : 1, (values, _) =>
    {
        // Mono lets a mod call its own instance method on the game's object, which works as long as it never uses `this`.
        if (!method.IsStatic && types[0] is { IsCollectible: true, IsAbstract: false } own && !own.IsInstanceOfType(values[0]))
            values[0] = System.Runtime.CompilerServices.RuntimeHelpers.GetUninitializedObject(own);
        var typed = values.Zip(types, Open.As).ToArray();
        if (Transpilers.Emitted.TryGetValue(method, out var action))
            return Bridge.Invoke(action.GetType().GetMethod("Invoke"), action, typed);
        return method.IsStatic ? Bridge.Invoke(method, null, typed) : Bridge.Invoke(method, typed[0], typed[1..]);
    });

    static object Calculate(string operation, object first, object second)
    {
        var (left, right) = (Convert.ToDouble(first), Convert.ToDouble(second));
        var result = operation switch { "add" => left + right, "sub" => left - right, "mul" => left * right, _ => left / right };
        return Convert.ChangeType(first is float or double ? result : Math.Truncate(result), first.GetType());
    }
}
