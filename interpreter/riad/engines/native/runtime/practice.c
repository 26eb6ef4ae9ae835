// Games of self-play, in which each seat takes notes of the positions that it would have to judge.
#include "bots.h"
#include <string.h>

typedef struct {
    Minds *minds;
    Word start;
    Word gifts; // a list of pairs: a piece, and the slot of the zone in which a player holds it, less the player
    Word stocks, fancies;                        // lists of slots, likewise
    Word gift_odds, stock_odds, whim_odds;       // one decision in so many is preceded by a gift, or made at random
    Word opening, fancy_share;                   // the most decisions at random to begin with; seats in a hundred
    Word most_decisions, most_work, enough_work; // in one game; in this call
    double fondness;
    uint64_t stream;
    Word games, finished, won_on_points, decisions;
    double points, squared_leads; // summed over the finished games, as means over the seats
} Practice;

enum { NOTES_OF_A_MOVE = 1 << 14, LARGEST_GIFT = 2, MOST_LUCK = 48 };

// The notes have room to spare for the marks that end a game. If they ran full, the last changes are missing.
static void note(View *view, Mark mark, float first, float second) {
    if (view->note_count >= view->note_room && mark != GAME_ENDS)
        return;
    view->notes[view->note_count++] = (Entry){{0, (int16_t)mark}};
    view->notes[view->note_count++].number = first;
    view->notes[view->note_count++].number = second;
}

static void note_position(Game *g, Minds *minds, View *view, bool is_own) {
    look(g, minds, view);
    note(view, POSITION, lead_in_units(g, view), is_own);
}

static bool mentions(Game *g, Word value, Word piece) {
    check_stack(g);
    EACH(item, g, is_list(value) ? value : 0)
        if (mentions(g, *item, piece))
            return true;
    return value == piece;
}

// Hands a seat a component, unless a player has it or may be about to; or else a little of a stock.
static void give(Game *g, Practice *practice, bool gives_piece) {
    uint64_t *stream = &practice->stream;
    Word before = snapshot(g), player = 1 + below(stream, length(g->words[PLAYERS]));
    if (gives_piece) {
        const Word *gift = items(g, practice->gifts) + 2 * below(stream, length(practice->gifts) / 2);
        const Zone *zone = zone_at(g, place_in(word_of(g, gift[0])));
        if (zone->owner || zone->active || mentions(g, g->words[STACK], gift[0]))
            return;
        op_move(g, 0, op_list(g, 1, gift), gift[1] + player, false);
    } else {
        Word stock = items(g, practice->stocks)[below(stream, length(practice->stocks))];
        g->words[stock + player] += 1 + below(stream, LARGEST_GIFT);
    }
    reopen(g);
    if (!g->words[ANSWERS]) {
        restore(g, before);
        return;
    }
    EACH_VIEW(view, practice->minds) {
        note(view, DETOUR, 0, 0);
        note_position(g, practice->minds, view, false);
    }
}

static void take_back(Game *g, const Minds *minds) {
    memcpy(g->words, minds->before, (size_t)g->rules.slot_count * sizeof(Word));
}

// Each seat's mean outlook over the ways in which the move's rolls can fall, if those are few.
static bool expect(Game *g, Minds *minds, Word move, Outlook *means) {
    Foresight foresight = {.player = minds->before[TO_MOVE], .lists_rolls = true};
    Word judged = 0;
    do {
        take_back(g, minds);
        judged += length(g->words[PLAYERS]);
        if (imagine(g, minds, &foresight, move) == FAULT || !are_few(&foresight) || judged > MOST_LUCK)
            return false;
        EACH_VIEW(view, minds) {
            Outlook found = outlook_of(g, minds, view);
            means[view->player].margin += foresight.likelihood * found.margin;
            means[view->player].win += foresight.likelihood * found.win;
        }
    } while (next_outcome(&foresight));
    return true;
}

// The mover also notes the moment at which the move would halt if it were only imagined. All note how lucky a roll was
// for them, so that they needn't learn from that. And all note the position whenever the game turns to another seat.
// Gives whether all have noted the new position.
static bool make_move(Game *g, Minds *minds, Word move) {
    Word mover = g->words[TO_MOVE];
    memcpy(minds->before, g->words, (size_t)g->rules.slot_count * sizeof(Word));
    Status status = imagine(g, minds, &(Foresight){.player = mover}, move);
    Outlook means[MAX_PLAYERS + 1] = {{0, 0}};
    bool knows_luck = false;
    if (status == HALTED) {
        note_position(g, minds, minds->views + mover, true);
        knows_luck = g->words[HALTED_BY] == BY_ROLL && expect(g, minds, move, means);
    }
    if (status != DONE) {
        take_back(g, minds);
        answer(g, move);
        minds->work += 4 * (STEPS_PER_MOVE - g->steps);
    }
    bool is_watching = knows_luck || (g->words[TO_MOVE] != mover && !g->words[TOGETHER]);
    EACH_VIEW(view, minds) {
        if (knows_luck) {
            Outlook found = outlook_of(g, minds, view), mean = means[view->player];
            note(view, LUCK, found.margin - mean.margin, found.win - mean.win);
        }
        if (g->words[STACK] && (view->player == mover || view->player == g->words[TO_MOVE] || is_watching))
            note_position(g, minds, view, view->player == mover && status == DONE);
    }
    return is_watching;
}

static void note_results(Game *g, Practice *practice) {
    Word *points = g->words + g->rules.points_slot, most = -MAX_NUMBER, winners = winners_of(g);
    double players = (double)length(g->words[PLAYERS]);
    bool is_on_points = true;
    EACH_VIEW(view, practice->minds)
        most = op_greatest_of(most, points[view->player]);
    EACH_VIEW(view, practice->minds) {
        float lead = lead_of(g, view->player);
        note(view, RESULT, lead_in_units(g, view), win_share(g, view->player));
        is_on_points &= points[view->player] == most || !op_in(g, view->player, winners);
        practice->points += (double)points[view->player] / players;
        practice->squared_leads += (double)lead * (double)lead / players;
    }
    practice->finished++, practice->won_on_points += is_on_points;
}

static bool has_room_for_notes(Minds *minds, Word share) {
    EACH_VIEW(view, minds)
        if (share * view->note_count + NOTES_OF_A_MOVE > view->note_room)
            return false;
    return true;
}

static void take_fancies(Game *g, Practice *practice) {
    uint64_t *stream = &practice->stream;
    EACH_VIEW(view, practice->minds) {
        view->fancy = 0;
        if (practice->fancies && below(stream, 100) < practice->fancy_share)
            view->fancy = items(g, practice->fancies)[below(stream, length(practice->fancies))] + view->player;
        view->fondness = practice->fondness * (double)(below(stream, 125) - 25) / 100;
    }
}

static Status practise_once(Game *g, void *argument) {
    Practice *practice = argument;
    Minds *minds = practice->minds;
    uint64_t *stream = &practice->stream;
    Word opening = below(stream, 2) ? 0 : below(stream, practice->opening + 1);
    Word last_work = minds->work + practice->most_work;
    g->words[SEED] = seed_text(g, next_in(stream) >> 2);
    take_fancies(g, practice);
    begin(g);
    minds->work += 4 * (STEPS_PER_MOVE - g->steps);
    bool have_all_noted = false;
    for (Word made = 0; g->words[STACK]; made++, practice->decisions++) {
        View *view = minds->views + g->words[TO_MOVE];
        if (made == practice->most_decisions || minds->work > last_work || !has_room_for_notes(minds, 1))
            return DONE;
        make_room_for_bots(g, minds);
        if (!made)
            note_position(g, minds, view, false);
        if (!g->words[HEAD] && !g->words[TOGETHER]) {
            if (practice->gifts && !below(stream, practice->gift_odds))
                give(g, practice, true);
            if (practice->stocks && !below(stream, practice->stock_odds))
                give(g, practice, false);
        }
        Word moves = length(g->words[ANSWERS]);
        bool is_best = moves == 1, is_whim = made < opening || !below(stream, practice->whim_odds);
        Word move = is_whim ? below(stream, moves) : best_move(g, minds, next_in(stream), &is_best);
        EACH_VIEW(each, minds)
            if (!is_best && (each == view || have_all_noted))
                note(each, DETOUR, 0, 0);
        have_all_noted = make_move(g, minds, move);
    }
    note_results(g, practice);
    return DONE;
}

// A game that meets a fault counts as far as it went. Faults are for real games and `riad check` to report, and here a
// gift may be to blame.
EXPORTED void riad_practise(Game *g, Practice *practice) {
    Minds *minds = practice->minds;
    minds->work = 0;
    load(g, practice->start);
    EACH_VIEW(view, minds)
        view->note_count = 0;
    do {
        EACH_VIEW(view, minds)
            note(view, GAME_BEGINS, (float)op_greatest_of(1, length(g->words[PLAYERS]) - 1), 0);
        if (guarded(g, practise_once, practice) != DONE)
            minds->work += STEPS_PER_MOVE - g->steps;
        EACH_VIEW(view, minds) {
            note(view, GAME_ENDS, 0, 0);
            Word count = view->note_count;
            forget(g, minds, view);
            view->note_count = count, view->decided = 0;
        }
        practice->games++, minds->work += 1000;
        load(g, practice->start);
    } while (minds->work < practice->enough_work && has_room_for_notes(minds, 4));
}
