package dev.waybill.flow.internal.database;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.StoredFormat;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The tables, which are stored data: a change to them is a new version, with a migration. */
public final class Schema {
    /** Not db-scheduler's usual name, since a scheduler deletes the tasks that it does not know. */
    public static final String TASKS = "waybill_tasks";

    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade Waybill.");

    /** Any number that other users of the database are unlikely to lock. */
    private static final long CREATION_LOCK = 0x77617962696c6cL;

    private static final List<String> TABLES = List.of(
            """
            CREATE TABLE IF NOT EXISTS waybill_requests (
              id VARCHAR(64) PRIMARY KEY, promise VARCHAR(253) NOT NULL, namespace VARCHAR(253) NOT NULL,
              name VARCHAR(253) NOT NULL, request $TEXT NOT NULL, deleting BOOLEAN NOT NULL, approved_plan VARCHAR(100),
              revision VARCHAR(36) NOT NULL, fresh BOOLEAN NOT NULL, active BOOLEAN NOT NULL, status $TEXT NOT NULL,
              progress $TEXT)""",
            "CREATE INDEX IF NOT EXISTS waybill_requests_fresh ON waybill_requests (promise, fresh)",
            """
            CREATE TABLE IF NOT EXISTS waybill_terms (
              promise VARCHAR(253) PRIMARY KEY, holder VARCHAR(36) NOT NULL, wakes BIGINT NOT NULL)""",
            """
            CREATE TABLE IF NOT EXISTS waybill_tasks (
              task_name VARCHAR(300) NOT NULL, task_instance VARCHAR(100) NOT NULL, task_data $BYTES,
              execution_time TIMESTAMP WITH TIME ZONE NOT NULL, picked BOOLEAN NOT NULL, picked_by VARCHAR(300),
              last_success TIMESTAMP WITH TIME ZONE, last_failure TIMESTAMP WITH TIME ZONE, consecutive_failures INT,
              last_heartbeat TIMESTAMP WITH TIME ZONE, version BIGINT NOT NULL, priority SMALLINT,
              PRIMARY KEY (task_name, task_instance))""",
            "CREATE TABLE IF NOT EXISTS waybill_schema (version INT PRIMARY KEY)");

    private Schema() {}

    /** Returns the version. Tables that exist are only read, so the service's user needs no right to create any. */
    static int prepare(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        boolean postgres = product.equals("PostgreSQL");
        if (!postgres && !product.startsWith("HSQL")) {
            throw new InvalidInputException("A FlowService cannot use " + product
                    + ". Give it PostgreSQL, or a directory for an embedded database.");
        }
        boolean autoCommit = connection.getAutoCommit();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            if (postgres) {
                // Replicas start together, and IF NOT EXISTS does not settle a race.
                statement.execute("SELECT pg_advisory_xact_lock(" + CREATION_LOCK + ")");
            }
            int tables = number(
                    statement,
                    postgres
                            ? "SELECT count(to_regclass('waybill_schema'))"
                            : "SELECT count(*) FROM information_schema.tables WHERE table_name = 'WAYBILL_SCHEMA' AND table_schema = CURRENT_SCHEMA");
            int version = tables == 0 ? 0 : number(statement, "SELECT max(version) FROM waybill_schema");
            if (version == 0) {
                for (String table : TABLES) {
                    statement.execute(table.replace("$TEXT", postgres ? "TEXT" : "VARCHAR(1G)")
                            .replace("$BYTES", postgres ? "BYTEA" : "BLOB"));
                }
                version = FORMAT.newest();
                statement.execute("INSERT INTO waybill_schema VALUES (" + version + ")");
            }
            connection.commit();
            return FORMAT.require("The flow service's database", String.valueOf(version));
        } finally {
            connection.rollback();
            connection.setAutoCommit(autoCommit);
        }
    }

    private static int number(Statement statement, String sql) throws SQLException {
        try (ResultSet row = statement.executeQuery(sql)) {
            return row.next() ? row.getInt(1) : 0;
        }
    }
}
