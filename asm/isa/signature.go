package isa

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"

	"github.com/mmcloughlin/avo/gotypes"
)

// parseSignature reads a function type without loading any package, so that
// generating works while the target does not compile. What a pointer points to
// is kept as text.
func parseSignature(text string) (*gotypes.Signature, error) {
	expr, err := parser.ParseExpr(text)
	if err != nil {
		return nil, fmt.Errorf("signature %q: %w", text, err)
	}
	fn, ok := expr.(*ast.FuncType)
	if !ok || fn.Results.NumFields() > 1 {
		return nil, fmt.Errorf("signature %q: want a function type with at most one result", text)
	}
	params, err := parseFields(fn.Params)
	if err != nil {
		return nil, err
	}
	results, err := parseFields(fn.Results)
	if err != nil {
		return nil, err
	}
	return gotypes.NewSignature(nil, types.NewSignatureType(nil, nil, nil, params, results, false)), nil
}

func parseFields(list *ast.FieldList) (*types.Tuple, error) {
	if list == nil {
		return nil, nil
	}
	var vars []*types.Var
	for _, field := range list.List {
		t, err := parseType(field.Type)
		if err != nil {
			return nil, err
		}
		if field.Names == nil {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", t))
		}
		for _, name := range field.Names {
			vars = append(vars, types.NewParam(token.NoPos, nil, name.Name, t))
		}
	}
	return types.NewTuple(vars...), nil
}

func parseType(expr ast.Expr) (types.Type, error) {
	if star, ok := expr.(*ast.StarExpr); ok {
		name := types.NewTypeName(token.NoPos, nil, types.ExprString(star.X), nil)
		return types.NewPointer(types.NewNamed(name, types.NewStruct(nil, nil), nil)), nil
	}
	text := types.ExprString(expr)
	if text == "unsafe.Pointer" {
		return types.Typ[types.UnsafePointer], nil
	}
	if name, ok := types.Universe.Lookup(text).(*types.TypeName); ok {
		if t, ok := name.Type().(*types.Basic); ok && t.Info()&(types.IsInteger|types.IsBoolean) != 0 {
			return t, nil
		}
	}
	return nil, fmt.Errorf("type %s is neither a pointer nor a predeclared integer", text)
}
