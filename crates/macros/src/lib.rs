//! The `#[function]` attribute. `cellwise-functions` documents how to use it.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Expr, FnArg, GenericArgument, ItemFn, LitStr, Meta, PathArguments, Type};

/// Makes a Rust function a worksheet function, reading its arity and coercions from the signature.
#[proc_macro_attribute]
pub fn function(
    options: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    let mut flags = Flags::default();
    let parser = syn::meta::parser(|meta| flags.read(&meta));
    syn::parse_macro_input!(options with parser);
    expand(&flags, syn::parse_macro_input!(item)).into()
}

#[derive(Default)]
struct Flags {
    name: Option<String>,
    prefix: &'static str,
    arrays: bool,
    volatile: bool,
    lifting: Option<syn::Ident>,
    skip_empty: bool,
}

impl Flags {
    fn read(&mut self, meta: &syn::meta::ParseNestedMeta) -> syn::Result<()> {
        match meta.path.require_ident()?.to_string().as_str() {
            "name" => self.name = Some(meta.value()?.parse::<LitStr>()?.value()),
            "xlfn" => self.prefix = "_xlfn.",
            "xlws" => self.prefix = "_xlfn._xlws.",
            "arrays" => self.arrays = true,
            "volatile" => self.volatile = true,
            "lifting" => self.lifting = Some(meta.value()?.parse()?),
            "skip_empty" => self.skip_empty = true,
            _ => return Err(meta.error("unknown option")),
        }
        Ok(())
    }
}

/// What one Rust parameter adds to the function.
struct Parameter {
    /// Its entries in the signature.
    described: Vec<TokenStream>,
    /// The expression that takes it from `args`.
    take: TokenStream,
    /// What to append to pass it on, since text is taken as a `Cow`.
    borrow: TokenStream,
}

fn expand(flags: &Flags, mut item: ItemFn) -> TokenStream {
    let parameters: Vec<_> = item.sig.inputs.iter_mut().map(parameter).collect();
    let ident = &item.sig.ident;
    let visibility = &item.vis;
    let spelled = || ident.unraw().to_string().to_uppercase().replace('_', ".");
    let name = flags.name.clone().unwrap_or_else(spelled);
    let docs: String = item.attrs.iter().filter_map(doc_line).collect();
    let result = match &item.sig.output {
        syn::ReturnType::Type(_, result) => result.to_token_stream(),
        syn::ReturnType::Default => quote!(()),
    };
    let generics = &item.sig.generics;
    let locals: Vec<_> = (0..parameters.len()).map(|i| format_ident!("arg{i}")).collect();
    let described = parameters.iter().flat_map(|parameter| &parameter.described);
    let takes = parameters.iter().map(|parameter| &parameter.take);
    let borrows = parameters.iter().map(|parameter| &parameter.borrow);
    let Flags { prefix, arrays, volatile, skip_empty, .. } = flags;
    let lifting = flags.lifting.clone().unwrap_or_else(|| format_ident!("Each"));
    quote! {
        #[allow(clippy::too_many_arguments)]
        #item

        #[allow(non_camel_case_types)]
        #visibility enum #ident {}

        impl #ident {
            pub(crate) const FUNCTION: crate::Function = crate::Function {
                name: #name,
                prefix: #prefix,
                docs: #docs,
                parameters: &[#(#described),*],
                result: {
                    // The result's type may name the function's lifetimes.
                    const fn kind #generics() -> crate::Returns {
                        <#result as crate::convert::Output>::KIND
                    }
                    kind()
                },
                takes_arrays: #arrays,
                volatile: #volatile,
                lifting: crate::function::Lifting::#lifting,
                adapter: |cx, operands| {
                    #[allow(unused_mut, unused_variables)]
                    let mut args = crate::convert::Args::new(cx, operands, #skip_empty);
                    #(let #locals = #takes;)*
                    crate::convert::Output::into_operand(#ident(#(#locals #borrows),*))
                },
            };
        }
    }
}

fn parameter(input: &mut FnArg) -> Parameter {
    let FnArg::Typed(input) = input else { panic!("a worksheet function takes no `self`") };
    let name = input.pat.to_token_stream().to_string();
    let name = name.trim_start_matches("mut ").trim_start_matches("r#").trim_start_matches('_');
    let default = input.attrs.extract_if(.., |attr| attr.path().is_ident("default")).next();
    let default = default.map(|attr| attr.parse_args::<Expr>().expect("`#[default(value)]`"));
    let describe = |ty: &Type, arity: &str| {
        let (ty, arity) = (taken_as(ty), format_ident!("{arity}"));
        quote!(crate::Parameter {
            name: #name,
            class: <#ty as crate::convert::Input>::CLASS,
            arity: crate::Arity::#arity,
        })
    };
    let ty = &*input.ty;
    let taken = taken_as(ty);
    let mut borrow = if is_str(ty) { quote!(.as_ref()) } else { quote!() };
    let (described, take) = match (outer_type(ty), default) {
        _ if ty.to_token_stream().to_string().ends_with("dyn Context") => (vec![], quote!(cx)),
        (_, Some(default)) => {
            let default = if is_str(ty) { quote!((#default).into()) } else { quote!(#default) };
            (vec![describe(ty, "Optional")], quote!(args.optional::<#taken>()?.unwrap_or(#default)))
        }
        (Some((outer, inner)), _) if outer == "Option" => {
            if is_str(inner[0]) {
                borrow = quote!(.as_deref());
            }
            let taken = taken_as(inner[0]);
            (vec![describe(inner[0], "Optional")], quote!(args.optional::<#taken>()?))
        }
        (Some((outer, inner)), _) if outer == "Rest" => {
            (vec![describe(inner[0], "Repeated")], quote!(args.rest()?))
        }
        (Some((outer, inner)), _) if outer == "Pairs" => {
            (inner.iter().map(|ty| describe(ty, "Repeated")).collect(), quote!(args.pairs()?))
        }
        (Some((outer, _)), _) if outer == "Numbers" => {
            (vec![describe(ty, "Repeated")], quote!(args.numbers()))
        }
        _ => (vec![describe(ty, "Required")], quote!(args.required::<#taken>()?)),
    };
    Parameter { described, take, borrow }
}

fn is_str(ty: &Type) -> bool {
    matches!(ty, Type::Reference(to) if to.elem.to_token_stream().to_string() == "str")
}

fn taken_as(ty: &Type) -> TokenStream {
    if is_str(ty) { quote!(std::borrow::Cow<str>) } else { quote!(#ty) }
}

/// The name and type arguments of a type such as `Option<f64>`.
fn outer_type(ty: &Type) -> Option<(String, Vec<&Type>)> {
    let Type::Path(path) = ty else { return None };
    let last = path.path.segments.last()?;
    let mut inner = Vec::new();
    if let PathArguments::AngleBracketed(arguments) = &last.arguments {
        inner.extend(arguments.args.iter().filter_map(|argument| match argument {
            GenericArgument::Type(ty) => Some(ty),
            _ => None,
        }));
    }
    Some((last.ident.to_string(), inner))
}

fn doc_line(attribute: &Attribute) -> Option<String> {
    let Meta::NameValue(doc) = &attribute.meta else { return None };
    let line = syn::parse2::<LitStr>(doc.value.to_token_stream()).ok()?.value();
    doc.path.is_ident("doc").then(|| format!("{}\n", line.strip_prefix(' ').unwrap_or(&line)))
}
