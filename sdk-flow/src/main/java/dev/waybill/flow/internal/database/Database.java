package dev.waybill.flow.internal.database;

import dev.waybill.core.WaybillException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Runs statements, each as a transaction of its own. Thread-safe. */
public final class Database {
    /** Reads one row. */
    interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface Session<T> {
        T use(Connection connection) throws SQLException;
    }

    private static final int TIMEOUT_SECONDS = 30;

    private final DataSource source;
    private final boolean embedded;

    private Database(DataSource source, boolean embedded) {
        this.source = source;
        this.embedded = embedded;
        session(Schema::prepare);
    }

    public static Database open(DataSource source) {
        return new Database(source, false);
    }

    public static Database embedded(Path directory) {
        try {
            return new Database(EmbeddedSource.in(directory), true);
        } catch (NoClassDefFoundError missing) {
            throw new WaybillException(
                    "An embedded database needs the artifact org.hsqldb:hsqldb. Add it, or give a DataSource.",
                    missing);
        }
    }

    public DataSource source() {
        return source;
    }

    public boolean answers() {
        try {
            return !query("SELECT version FROM waybill_schema", row -> row.getInt(1))
                    .isEmpty();
        } catch (WaybillException unreachable) {
            return false;
        }
    }

    /** Releases an embedded database's files. */
    public void close() {
        if (embedded) {
            update("SHUTDOWN");
        }
    }

    /** Returns how many rows changed. */
    int update(String sql, @Nullable Object... values) {
        return statement(sql, values, PreparedStatement::executeUpdate);
    }

    /** Returns false if the row's key is taken. */
    boolean insert(String sql, @Nullable Object... values) {
        try {
            return update(sql, values) > 0;
        } catch (WaybillException failure) {
            if (failure.getCause() instanceof SQLException cause && "23505".equals(cause.getSQLState())) {
                return false;
            }
            throw failure;
        }
    }

    <T> List<T> query(String sql, Reader<T> reader, @Nullable Object... values) {
        return statement(sql, values, statement -> {
            List<T> read = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    read.add(reader.read(rows));
                }
            }
            return read;
        });
    }

    private interface Execution<T> {
        T run(PreparedStatement statement) throws SQLException;
    }

    private <T> T statement(String sql, @Nullable Object[] values, Execution<T> execution) {
        return session(connection -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                // An embedded database has no network to wait for, and its timer is a thread that outlives it.
                statement.setQueryTimeout(embedded ? 0 : TIMEOUT_SECONDS);
                for (int i = 0; i < values.length; i++) {
                    statement.setObject(i + 1, values[i]);
                }
                return execution.run(statement);
            }
        });
    }

    private <T> T session(Session<T> session) {
        try (Connection connection = source.getConnection()) {
            T result = session.use(connection);
            if (!connection.isClosed() && !connection.getAutoCommit()) {
                connection.commit();
            }
            return result;
        } catch (SQLException failure) {
            throw new WaybillException("The flow service's database failed: " + failure.getMessage(), failure);
        }
    }
}
