#include "ir/unit.h"

#include "ir/call_graph.h"
#include "ir/census.h"
#include "ir/findings.h"
#include "ir/history.h"
#include "ir/reach.h"

struct unit *unit_new(LLVMModuleRef module, const struct settings *settings, bool keeps_bodies) {
    struct unit *unit = g_new0(struct unit, 1);
    unit->module = module;
    unit->context = LLVMGetModuleContext(module);
    unit->settings = settings;
    unit->findings = g_ptr_array_new_with_free_func(finding_free);
    unit->reported = g_hash_table_new(nullptr, nullptr);
    unit->faulty = g_hash_table_new(nullptr, nullptr);
    unit->said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    unit->history = history_new(module, keeps_bodies);
    return unit;
}

void unit_forget_reach(struct unit *unit) { g_clear_pointer(&unit->reach, reach_free); }

void unit_forget_calls(struct unit *unit) {
    unit_forget_reach(unit);
    g_clear_pointer(&unit->call_graph, call_graph_free);
}

void unit_free(struct unit *unit) {
    unit_forget_calls(unit);
    g_clear_pointer(&unit->census, census_free);
    g_clear_pointer(&unit->declarations, g_ptr_array_unref);
    history_free(unit->history);
    g_hash_table_unref(unit->reported);
    g_hash_table_unref(unit->faulty);
    g_hash_table_unref(unit->said);
    g_ptr_array_unref(unit->findings);
    g_free(unit->failure);
    g_free(unit);
}
