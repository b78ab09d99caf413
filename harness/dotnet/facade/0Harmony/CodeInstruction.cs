using System.Linq.Expressions;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace HarmonyLib;

public enum ExceptionBlockType
{
    BeginExceptionBlock, BeginCatchBlock, BeginExceptFilterBlock, BeginFaultBlock, BeginFinallyBlock, EndExceptionBlock,
}

public class ExceptionBlock(ExceptionBlockType blockType, Type catchType = null)
{
    public ExceptionBlockType blockType = blockType;
    public Type catchType = catchType ?? typeof(object);
}

public class CodeInstruction(OpCode opcode, object operand = null)
{
    public OpCode opcode = opcode;
    public object operand = operand;
    public List<Label> labels = [];
    public List<ExceptionBlock> blocks = [];

    public CodeInstruction(CodeInstruction instruction) : this(instruction.opcode, instruction.operand) =>
        (labels, blocks) = ([.. instruction.labels], [.. instruction.blocks]);

    public CodeInstruction Clone() => new(opcode, operand);
    public CodeInstruction Clone(OpCode opcode) => new(opcode, operand);
    public CodeInstruction Clone(object operand) => new(opcode, operand);

    public static CodeInstruction Call(Type type, string name, Type[] parameters = null, Type[] generics = null) =>
        new(OpCodes.Call, AccessTools.Method(type, name, parameters, generics)
            ?? throw new ArgumentException($"No method {name}"));

    public static CodeInstruction Call(string typeColonMethodname, Type[] parameters = null, Type[] generics = null) =>
        new(OpCodes.Call, AccessTools.Method(typeColonMethodname, parameters, generics));

    public static CodeInstruction Call(Expression<Action> expression) => Call((LambdaExpression)expression);
    public static CodeInstruction Call<T>(Expression<Action<T>> expression) => Call((LambdaExpression)expression);

    public static CodeInstruction Call<T, TResult>(Expression<Func<T, TResult>> expression) =>
        Call((LambdaExpression)expression);

    public static CodeInstruction Call(LambdaExpression expression) =>
        new(OpCodes.Call, SymbolExtensions.GetMethodInfo(expression));

    public static CodeInstruction CallClosure<T>(T closure) where T : Delegate => Transpilers.EmitDelegate(closure);

    public static CodeInstruction LoadField(Type type, string name, bool useAddress = false) => useAddress
        ? Access(type, name, OpCodes.Ldflda, OpCodes.Ldsflda)
        : Access(type, name, OpCodes.Ldfld, OpCodes.Ldsfld);

    public static CodeInstruction StoreField(Type type, string name) => Access(type, name, OpCodes.Stfld, OpCodes.Stsfld);

    static CodeInstruction Access(Type type, string name, OpCode ofInstance, OpCode ofClass) =>
        AccessTools.Field(type, name) is { } field
            ? new(field.IsStatic ? ofClass : ofInstance, field)
            : throw new ArgumentException($"No field found for {type} and {name}");

    public override string ToString() =>
        $"{opcode} {(operand is MethodBase method ? method.FullDescription() : operand ?? "NULL")}";
}

public static class CodeInstructionExtensions
{
    /// The number that an `ldc` loads, or the place that an `ldarg` or `ldloc` names, whether in its opcode or its operand.
    internal static object Number(this CodeInstruction code) => code.opcode.Name.Split('.')[^1] switch
    {
        "m1" => -1,
        [>= '0' and <= '8' and var digit] => digit - '0',
        _ => code.operand,
    };

    static bool IsAny(this CodeInstruction code, string family) => code.opcode.Name.Split('.')[0] == family;

    static bool IsAt(this CodeInstruction code, string family, int? place) =>
        code.IsAny(family) && (place == null || code.Number() is IConvertible number && number.ToInt32(null) == place);

    static bool IsLocal(this CodeInstruction code, LocalBuilder variable) => variable == null || Equals(variable, code.operand);

    static bool IsNumber(object value) => value is Enum || value?.GetType().IsPrimitive == true;

    public static bool OperandIs(this CodeInstruction code, object value) => IsNumber(value) && IsNumber(code.operand)
        ? Convert.ToDouble(value) == Convert.ToDouble(code.operand)
        : Equals(value ?? throw new ArgumentNullException(nameof(value)), code.operand);

    public static bool OperandIs(this CodeInstruction code, MemberInfo value) => code.OperandIs((object)value);

    public static bool Is(this CodeInstruction code, OpCode opcode, object operand) =>
        code.opcode == opcode && code.OperandIs(operand);

    public static bool Is(this CodeInstruction code, OpCode opcode, MemberInfo operand) => code.Is(opcode, (object)operand);
    public static bool IsLdarg(this CodeInstruction code, int? n = null) => code.IsAt("ldarg", n);
    public static bool IsLdarga(this CodeInstruction code, int? n = null) => code.IsAt("ldarga", n);
    public static bool IsStarg(this CodeInstruction code, int? n = null) => code.IsAt("starg", n);

    public static bool IsStloc(this CodeInstruction code, LocalBuilder variable = null) =>
        code.IsAny("stloc") && code.IsLocal(variable);

    public static bool IsLdloc(this CodeInstruction code, LocalBuilder variable = null) =>
        (code.IsAny("ldloc") || code.IsAny("ldloca")) && code.IsLocal(variable);

    public static bool Branches(this CodeInstruction code, out Label? label)
    {
        label = code.opcode.FlowControl is FlowControl.Branch or FlowControl.Cond_Branch ? code.operand as Label? : null;
        return label != null;
    }

    public static bool Calls(this CodeInstruction code, MethodInfo method) =>
        code.OperandIs(method) && code.opcode.Name.StartsWith("call");

    public static bool LoadsConstant(this CodeInstruction code) => code.IsAny("ldc");
    public static bool LoadsConstant(this CodeInstruction code, Enum e) => code.LoadsConstant(Convert.ToInt64(e));

    public static bool LoadsConstant(this CodeInstruction code, long number) =>
        code.opcode.Name.StartsWith("ldc.i") && Convert.ToInt64(code.Number()) == number;

    public static bool LoadsConstant(this CodeInstruction code, double number) =>
        code.opcode.Name.StartsWith("ldc.r") && Convert.ToDouble(code.operand) == number;

    public static bool LoadsField(this CodeInstruction code, FieldInfo field, bool byAddress = false) =>
        code.OperandIs(field)
            && (byAddress ? code.opcode.Name is "ldflda" or "ldsflda" : code.opcode.Name is "ldfld" or "ldsfld");

    public static bool StoresField(this CodeInstruction code, FieldInfo field) =>
        code.OperandIs(field) && code.opcode.Name is "stfld" or "stsfld";

    public static CodeInstruction WithLabels(this CodeInstruction code, params Label[] labels) =>
        code.WithLabels(labels.AsEnumerable());

    public static CodeInstruction WithLabels(this CodeInstruction code, IEnumerable<Label> labels)
    {
        code.labels.AddRange(labels);
        return code;
    }

    public static List<Label> ExtractLabels(this CodeInstruction code)
    {
        (var labels, code.labels) = (code.labels, []);
        return labels;
    }

    public static CodeInstruction MoveLabelsFrom(this CodeInstruction code, CodeInstruction other) =>
        code.WithLabels(other.ExtractLabels());

    public static CodeInstruction MoveLabelsTo(this CodeInstruction code, CodeInstruction other)
    {
        other.MoveLabelsFrom(code);
        return code;
    }
}

public static class Transpilers
{
    /// The delegate behind each method that `EmitDelegate` made.
    internal static readonly ConditionalWeakTable<MethodBase, Delegate> Emitted = [];

    public static CodeInstruction EmitDelegate<T>(T action) where T : Delegate
    {
        if (action.Method.IsStatic && action.Target == null) return new(OpCodes.Call, action.Method);
        var shape = action.GetType().GetMethod("Invoke");
        var method = new DynamicMethod(action.Method.Name, shape.ReturnType, shape.GetParameters().Types());
        Emitted.Add(method, action);
        return new(OpCodes.Call, method);
    }

    public static IEnumerable<CodeInstruction> MethodReplacer(this IEnumerable<CodeInstruction> instructions, MethodBase from,
        MethodBase to) =>
        instructions.Manipulator(
            each => from.Equals(each.operand),
            each => (each.opcode, each.operand) = (to.IsConstructor ? OpCodes.Newobj : OpCodes.Call, to));

    public static IEnumerable<CodeInstruction> Manipulator(
        this IEnumerable<CodeInstruction> instructions, Func<CodeInstruction, bool> predicate, Action<CodeInstruction> action)
    {
        foreach (var each in instructions)
        {
            if (predicate(each)) action(each);
            yield return each;
        }
    }
}
