using System.Linq.Expressions;

namespace Zdolab.Shims;

public static partial class Calls
{
    /// For a lambda that is about to be compiled, since the linker never sees the code that this makes.
    public static object ThroughAccessors(object lambda) => new FieldRouter().Visit((Expression)lambda);

    sealed class FieldRouter : ExpressionVisitor
    {
        protected override Expression VisitMember(MemberExpression node)
        {
            if (node.Member is not FieldInfo field || !Open.IsSynthetic(field) && Storage(field) == field
                && Accessor(field, "get_") == null) return base.VisitMember(node);
            var owner = Expression.Convert(Visit(node.Expression) ?? Expression.Constant(null), typeof(object));
            var route = typeof(FieldRoute<>).MakeGenericType(node.Type).GetConstructors()[0];
            return Expression.Property(Expression.New(route, Expression.Constant(field, typeof(FieldInfo)), owner), "Value");
        }
    }

    public sealed class FieldRoute<T>(FieldInfo member, object owner)
    {
        public T Value
        {
            get => Open.As<T>(FieldInfo_GetValue(member, owner));
            set => FieldInfo_SetValue(member, owner, value);
        }
    }
}
