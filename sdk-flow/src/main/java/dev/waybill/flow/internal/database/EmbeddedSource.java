package dev.waybill.flow.internal.database;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.hsqldb.jdbc.JDBCPool;

/** HSQLDB in a directory. It has a class of its own, so that nothing else needs that artifact. */
final class EmbeddedSource {
    private static final int CONNECTIONS = 64;

    private EmbeddedSource() {}

    static DataSource in(Path directory) {
        String file = directory.toAbsolutePath().resolve("waybill").toString();
        if (file.contains(";") || file.contains("?") || file.contains("${")) {
            throw new InvalidInputException(
                    "HSQLDB would read part of " + Text.quote(file) + " as a setting. Choose a plainer directory.");
        }
        // A pool, because closing a session costs a flush to disk.
        JDBCPool source = new JDBCPool(CONNECTIONS);
        // By default a commit reaches the disk half a second after it returns, and tables are held in memory.
        source.setUrl("jdbc:hsqldb:file:" + file
                + ";hsqldb.write_delay=false;hsqldb.default_table_type=cached;hsqldb.tx=mvcc");
        source.setUser("SA");
        source.setPassword("");
        return source;
    }
}
