#include "text/statements.h"

#include <stdlib.h>
#include <string.h>

enum form { FORM_OTHER, FORM_BINARY, FORM_UNARY };

// Sorted by keyword.
static const struct keyword {
    const char *word;
    LLVMOpcode opcode;
    enum form form;
} keywords[] = {
    {"add", LLVMAdd, FORM_BINARY},
    {"addrspacecast", LLVMAddrSpaceCast, FORM_UNARY},
    {"alloca", LLVMAlloca, FORM_OTHER},
    {"and", LLVMAnd, FORM_BINARY},
    {"ashr", LLVMAShr, FORM_BINARY},
    {"atomicrmw", LLVMAtomicRMW, FORM_OTHER},
    {"bitcast", LLVMBitCast, FORM_UNARY},
    {"br", LLVMBr, FORM_OTHER},
    {"call", LLVMCall, FORM_OTHER},
    {"callbr", LLVMCallBr, FORM_OTHER},
    {"catchpad", LLVMCatchPad, FORM_OTHER},
    {"catchret", LLVMCatchRet, FORM_OTHER},
    {"catchswitch", LLVMCatchSwitch, FORM_OTHER},
    {"cleanuppad", LLVMCleanupPad, FORM_OTHER},
    {"cleanupret", LLVMCleanupRet, FORM_OTHER},
    {"cmpxchg", LLVMAtomicCmpXchg, FORM_OTHER},
    {"extractelement", LLVMExtractElement, FORM_OTHER},
    {"extractvalue", LLVMExtractValue, FORM_OTHER},
    {"fadd", LLVMFAdd, FORM_BINARY},
    {"fcmp", LLVMFCmp, FORM_BINARY},
    {"fdiv", LLVMFDiv, FORM_BINARY},
    {"fence", LLVMFence, FORM_OTHER},
    {"fmul", LLVMFMul, FORM_BINARY},
    {"fneg", LLVMFNeg, FORM_OTHER},
    {"fpext", LLVMFPExt, FORM_UNARY},
    {"fptosi", LLVMFPToSI, FORM_UNARY},
    {"fptoui", LLVMFPToUI, FORM_UNARY},
    {"fptrunc", LLVMFPTrunc, FORM_UNARY},
    {"freeze", LLVMFreeze, FORM_UNARY},
    {"frem", LLVMFRem, FORM_BINARY},
    {"fsub", LLVMFSub, FORM_BINARY},
    {"getelementptr", LLVMGetElementPtr, FORM_OTHER},
    {"icmp", LLVMICmp, FORM_BINARY},
    {"indirectbr", LLVMIndirectBr, FORM_OTHER},
    {"insertelement", LLVMInsertElement, FORM_OTHER},
    {"insertvalue", LLVMInsertValue, FORM_OTHER},
    {"inttoptr", LLVMIntToPtr, FORM_UNARY},
    {"invoke", LLVMInvoke, FORM_OTHER},
    {"landingpad", LLVMLandingPad, FORM_OTHER},
    {"load", LLVMLoad, FORM_OTHER},
    {"lshr", LLVMLShr, FORM_BINARY},
    {"mul", LLVMMul, FORM_BINARY},
    {"or", LLVMOr, FORM_BINARY},
    {"phi", LLVMPHI, FORM_OTHER},
    {"ptrtoaddr", 0, FORM_OTHER},
    {"ptrtoint", LLVMPtrToInt, FORM_UNARY},
    {"resume", LLVMResume, FORM_OTHER},
    {"ret", LLVMRet, FORM_OTHER},
    {"sdiv", LLVMSDiv, FORM_BINARY},
    {"select", LLVMSelect, FORM_OTHER},
    {"sext", LLVMSExt, FORM_UNARY},
    {"shl", LLVMShl, FORM_BINARY},
    {"shufflevector", LLVMShuffleVector, FORM_OTHER},
    {"sitofp", LLVMSIToFP, FORM_UNARY},
    {"srem", LLVMSRem, FORM_BINARY},
    {"store", LLVMStore, FORM_OTHER},
    {"sub", LLVMSub, FORM_BINARY},
    {"switch", LLVMSwitch, FORM_OTHER},
    {"trunc", LLVMTrunc, FORM_UNARY},
    {"udiv", LLVMUDiv, FORM_BINARY},
    {"uitofp", LLVMUIToFP, FORM_UNARY},
    {"unreachable", LLVMUnreachable, FORM_OTHER},
    {"urem", LLVMURem, FORM_BINARY},
    {"va_arg", LLVMVAArg, FORM_OTHER},
    {"xor", LLVMXor, FORM_BINARY},
    {"zext", LLVMZExt, FORM_UNARY},
};

#define CONSTANT_FLAGS " inbounds nusw nuw nsw exact "

static int compare_keyword(const void *key, const void *row) {
    const struct token *token = key;
    const char *word = ((const struct keyword *)row)->word;
    if (*token->start != *word)
        return *token->start - *word;
    int order = strncmp(token->start, word, token->end - token->start);
    return order ? order : -word[token->end - token->start];
}

static const struct keyword *keyword_of(const struct token *token) {
    // Most words are numbers and integer types.
    if (token->kind != TOKEN_WORD || !g_ascii_isalpha(token->start[0]) ||
        g_ascii_isdigit(token->start[1]))
        return nullptr;
    return bsearch(token, keywords, G_N_ELEMENTS(keywords), sizeof *keywords, compare_keyword);
}

const char *unary_keyword(LLVMOpcode opcode) {
    for (unsigned i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (keywords[i].opcode == opcode && keywords[i].form == FORM_UNARY)
            return keywords[i].word;
    return nullptr;
}

// The same keywords also start constant expressions, and name the operation of an atomicrmw.
static bool starts_instruction(const struct token *keyword) {
    if (token_is(keyword - 1, "atomicrmw") ||
        (token_is(keyword - 1, "volatile") && token_is(keyword - 2, "atomicrmw")))
        return false;
    const struct token *next = keyword + 1;
    while (token_among(next, CONSTANT_FLAGS))
        next++;
    return !token_is(next, "(") && !token_is(next, "inrange");
}

// The first list that follows something callable and is not itself followed by a callee.
static void find_call_parts(struct statement *statement) {
    for (const struct token *open = statement->keyword; open <= statement->last; open++) {
        const struct token *before = open - 1;
        if (open->depth != 1 || !token_is(open, "(") ||
            (before->kind == TOKEN_WORD && !token_among(before, " null undef poison ")) ||
            (before->kind == TOKEN_PUNCTUATION && !token_is(before, ")")))
            continue;
        const struct token *after = closing_bracket(open) + 1;
        if (after <= statement->last &&
            (after->kind == TOKEN_GLOBAL || after->kind == TOKEN_LOCAL || keyword_of(after) ||
             token_among(after, " * asm null undef poison ")))
            continue;
        statement->arguments = open;
        // Older text wraps a callee in a bitcast.
        const struct token *first = token_is(before, ")") ? opening_bracket(before) : before;
        for (; before >= first; before--)
            if (before->kind == TOKEN_GLOBAL)
                statement->callee = before;
        return;
    }
}

static bool same_text(const struct token *a, const struct token *b) {
    return a->end - a->start == b->end - b->start &&
           memcmp(a->start, b->start, a->end - a->start) == 0;
}

// Finding an intrinsic by its name is slow, and a function tends to call one again and again.
static void identify_callee(struct statement *call, struct statement *earlier) {
    if (!earlier->callee || !same_text(earlier->callee, call->callee)) {
        g_autofree char *name = token_text(call->callee);
        *earlier = *call;
        earlier->calls_intrinsic = g_str_has_prefix(name, "llvm.");
        if (earlier->calls_intrinsic)
            earlier->intrinsic = LLVMLookupIntrinsicID(name, strlen(name));
        if (g_str_has_prefix(name, "llvm.dbg."))
            earlier->kind = STATEMENT_DEBUG;
    }
    call->calls_intrinsic = earlier->calls_intrinsic;
    call->intrinsic = earlier->intrinsic;
    call->kind = earlier->kind;
}

static void finish(GArray *statements, struct statement *statement, const struct token *last,
                   struct statement *earlier) {
    if (!statement->first)
        return;
    statement->last = last;
    if (statement->opcode == LLVMCall || statement->opcode == LLVMInvoke ||
        statement->opcode == LLVMCallBr)
        find_call_parts(statement);
    if (statement->callee)
        identify_callee(statement, earlier);
    g_array_append_vals(statements, statement, 1);
}

GArray *split_statements(const struct token *open) {
    GArray *statements = g_array_sized_new(false, false, sizeof(struct statement), 8);
    struct statement current = {};
    struct statement earlier = {}; // the last call with a callee
    const struct token *token = open + 1;
    for (; token->depth && !(token->depth == 1 && token_is(token, "uselistorder")); token++) {
        if (token->depth > 1)
            continue;
        const struct keyword *keyword = keyword_of(token);
        bool awaited = current.kind == STATEMENT_INSTRUCTION && !current.keyword;
        bool named = token->kind == TOKEN_LOCAL && token_is(token + 1, "=");
        if (token->kind == TOKEN_LABEL || token->kind == TOKEN_RECORD) {
            finish(statements, &current, token - 1, &earlier);
            current = (struct statement){
                token->kind == TOKEN_LABEL ? STATEMENT_LABEL : STATEMENT_DEBUG, .first = token};
        } else if (!awaited &&
                   (named || (keyword && starts_instruction(token)) || token_is(token, "tail") ||
                    token_is(token, "musttail") || token_is(token, "notail"))) {
            finish(statements, &current, token - 1, &earlier);
            current =
                (struct statement){STATEMENT_INSTRUCTION, token, .result = named ? token : nullptr};
            awaited = true;
        }
        if (awaited && keyword) {
            current.keyword = token;
            current.opcode = keyword->opcode;
        }
    }
    finish(statements, &current, token - 1, &earlier);
    return statements;
}

static bool is_in_leading_type(const struct statement *statement, const struct token *token) {
    if (statement->opcode != LLVMLoad && statement->opcode != LLVMGetElementPtr &&
        statement->opcode != LLVMAlloca)
        return false;
    // Only flags come between the keyword and the type; the other cases have a bracket before them.
    while (token > statement->keyword + 1 &&
           token_among(token - 1, CONSTANT_FLAGS "atomic volatile inalloca swifterror "))
        token--;
    return token == statement->keyword + 1;
}

bool uses_value(const struct statement *statement, const struct token *local) {
    const struct token *before = local - 1;
    const struct token *after = local + 1;
    if (local == statement->result || is_in_leading_type(statement, local) ||
        token_among(before, " ( { < x to metadata "))
        return false;
    if (token_among(before, " label within from "))
        return true;
    bool in_phi_pair = statement->opcode == LLVMPHI && local->depth == 2;
    if (token_is(before, "["))
        return in_phi_pair;
    if (token_is(before, ",") && local->depth > 1)
        return in_phi_pair && token_is(after, "]");
    if (token_is(before, ","))
        return statement->keyword && keyword_of(statement->keyword)->form == FORM_BINARY;
    // A type is followed by more of itself or by its value.
    return local == statement->last || after == statement->arguments ||
           token_among(after, " , ) ] to syncscope unordered monotonic acquire release acq_rel "
                              "seq_cst ");
}

bool next_in_list(const struct token *open, struct span *item) {
    const struct token *before = item->last ? item->last + 1 : open;
    if ((before > open && before->depth <= open->depth) || before[1].depth <= open->depth)
        return false;
    *item = (struct span){before + 1, before + 1};
    while (item->last[1].depth > open->depth + token_is(item->last + 1, ","))
        item->last++;
    return true;
}

unsigned list_length(const struct token *open) {
    unsigned length = 0;
    for (struct span item = {}; next_in_list(open, &item);)
        length++;
    return length;
}

struct span value_of_argument(struct span argument) {
    const struct token *first = argument.last;
    if (token_among(first, " ) ] } > "))
        first = opening_bracket(first);
    if (token_is(first, "(")) {
        while (first > argument.first && !keyword_of(first) && !token_is(first, "splat"))
            first--;
    }
    return (struct span){first, argument.last};
}

const struct token *parameter_name(struct span parameter) {
    return parameter.last > parameter.first && parameter.last->kind == TOKEN_LOCAL ? parameter.last
                                                                                   : nullptr;
}

struct span allocated_type(const struct statement *alloca) {
    struct span type = {alloca->keyword + 1, alloca->keyword + 1};
    while (token_among(type.first, " inalloca swifterror "))
        type.last = ++type.first;
    while (type.last < alloca->last && (type.last[1].depth > 1 || !token_is(type.last + 1, ",")))
        type.last++;
    return type;
}

const struct token *before_attachments(const struct statement *statement) {
    for (const struct token *token = statement->first; token < statement->last; token++)
        if (token->depth == 1 && token_is(token, ",") && token[1].kind == TOKEN_METADATA)
            return token - 1;
    return statement->last;
}
