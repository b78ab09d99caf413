namespace Importing
{
    using System.Linq.Expressions;

    static class Importer
    {
        static string TypeName() => typeof(MemberBinding).FullName;
    }
}

namespace NotImporting
{
    static class Stranger
    {
        static object Unknown() => MemberBinding.Nothing;
    }
}
