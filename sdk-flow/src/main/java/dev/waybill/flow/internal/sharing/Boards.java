package dev.waybill.flow.internal.sharing;

import dev.waybill.flow.internal.engine.Engine;
import dev.waybill.flow.internal.engine.Pace;
import dev.waybill.flow.internal.engine.Root;
import dev.waybill.flow.internal.files.RootNames;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What a flow remembers of each root that requests are asking about. Losing it costs only a repeated plan. Thread-safe. */
public final class Boards {
    private final class Board {
        final RootChecks checks;
        final RootRuns runs;
        final RootNames names = new RootNames();
        volatile Instant used = engine.pace().now();

        Board(Root root) {
            checks = new RootChecks(engine, root, changes);
            runs = new RootRuns(engine, root, commits, approving);
        }
    }

    private final Engine engine;
    private final boolean approving;
    private final Gathering changes;
    private final Gathering commits;
    private final Map<Root, Board> boards = new ConcurrentHashMap<>();
    private volatile Instant swept = Instant.EPOCH;

    /** With {@code approving}, a run is confirmed only if its changes were approved. */
    public Boards(Engine engine, boolean approving) {
        this.engine = engine;
        this.approving = approving;
        this.changes = new Gathering(engine.pace());
        this.commits = new Gathering(engine.pace());
    }

    public RootChecks checks(Root root) {
        return board(root).checks;
    }

    public RootRuns runs(Root root) {
        return board(root).runs;
    }

    public RootNames names(Root root) {
        return board(root).names;
    }

    public void wake() {
        boards.values().forEach(board -> board.runs.wake());
    }

    private Board board(Root root) {
        Pace pace = engine.pace();
        if (pace.hasPassed(pace.lease(), swept)) {
            swept = pace.now();
            boards.values().removeIf(idle -> pace.hasPassed(pace.lease(), idle.used));
        }
        Board board = boards.computeIfAbsent(root, Board::new);
        board.used = pace.now();
        return board;
    }
}
