package dev.waybill.flow;

import com.zaxxer.hikari.HikariDataSource;
import dev.waybill.testing.Needs;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** A schema of its own on the test server. */
record Postgres(String url) implements AutoCloseable {
    static Postgres create() throws SQLException {
        String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
        Postgres postgres = new Postgres(Needs.service("WAYBILL_POSTGRES_URL") + "&currentSchema=" + schema);
        postgres.execute("CREATE SCHEMA " + schema);
        return postgres;
    }

    /** Like many services' pools, it does not commit by itself. */
    HikariDataSource pool() {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setAutoCommit(false);
        pool.setMaximumPoolSize(6);
        return pool;
    }

    /** Returns the first column of the first row, if the statement has one. */
    String execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            return statement.execute(sql) && statement.getResultSet().next()
                    ? statement.getResultSet().getString(1)
                    : "";
        }
    }

    @Override
    public void close() throws SQLException {
        execute("DROP SCHEMA " + url.substring(url.lastIndexOf('=') + 1) + " CASCADE");
    }
}
