package dev.waybill.core;

import dev.waybill.core.internal.GoDuration;
import dev.waybill.schema.Key;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Value#as} on {@code Value}'s own typed reads. That gives the same strictness and messages, and
 * spares a pipeline the start-up time of an {@code ObjectMapper}, which would double its run.
 */
final class Binder {
    private Binder() {}

    @SuppressWarnings("unchecked") // Class.cast would refuse a boxed primitive.
    static <T> T bind(Value value, Class<T> type) {
        return (T) read(value, type);
    }

    private static Object read(Value value, Type generic) {
        Class<?> type = erase(generic);
        if (type == Optional.class) {
            return value.isNull() ? Optional.empty() : Optional.of(read(value, argument(generic, 0)));
        }
        if (type == List.class || type == Set.class || type == Collection.class) {
            List<Object> items = new ArrayList<>();
            for (Value item : value.isNull() ? List.<Value>of() : value.asList()) {
                items.add(read(item, argument(generic, 0)));
            }
            return type == Set.class ? Collections.unmodifiableSet(new LinkedHashSet<>(items)) : List.copyOf(items);
        }
        if (type == Map.class) {
            Map<Object, Object> entries = new LinkedHashMap<>();
            for (Map.Entry<String, Value> entry :
                    (value.isNull() ? Map.<String, Value>of() : value.asMap()).entrySet()) {
                Object key = read(Value.of(entry.getKey()), argument(generic, 0));
                entries.put(key, read(entry.getValue(), argument(generic, 1)));
            }
            return Collections.unmodifiableMap(entries);
        }
        Object scalar = scalar(value, type);
        return scalar != null ? scalar : construct(value, type);
    }

    private static @Nullable Object scalar(Value value, Class<?> type) {
        if (type == String.class) {
            return value.asString();
        } else if (type == boolean.class || type == Boolean.class) {
            return value.asBoolean();
        } else if (type == int.class || type == Integer.class) {
            return value.asInt();
        } else if (type == long.class || type == Long.class) {
            return value.asLong();
        } else if (type == double.class || type == Double.class) {
            return value.asDecimal().doubleValue();
        } else if (type == BigDecimal.class) {
            return value.asDecimal();
        } else if (type == Instant.class) {
            return value.asInstant();
        } else if (type == Duration.class) {
            return GoDuration.read(value);
        } else if (type == Secret.class) {
            return Secret.of(value.asString());
        } else if (type == Value.class) {
            return value;
        }
        return type.isEnum() ? constant(value, type.getEnumConstants()) : null;
    }

    /** Manifests spell {@code READ_ONLY} as {@code read-only} or {@code ReadOnly}. */
    private static Object constant(Value value, Object[] constants) {
        String text = value.asString();
        Object similar = null;
        for (Object constant : constants) {
            String name = ((Enum<?>) constant).name();
            if (name.equals(text)) {
                return constant;
            }
            if (name.replace("_", "").equalsIgnoreCase(text.replace("_", "").replace("-", ""))) {
                similar = constant;
            }
        }
        if (similar == null) {
            throw value.invalid("must be one of " + Arrays.toString(constants));
        }
        return similar;
    }

    private static Object construct(Value value, Class<?> type) {
        if (type.isPrimitive() || type.isArray() || type.getName().startsWith("java.")) {
            throw unsupported(type);
        }
        if (!value.isMap()) {
            throw value.wrongKind("a map", "");
        }
        try {
            return type.isRecord() ? newRecord(value, type) : newObject(value, type);
        } catch (InvocationTargetException e) {
            Throwable cause = e.getTargetException();
            throw new InvalidInputException(
                    value.location() + " was refused by " + type.getSimpleName() + ": " + cause.getMessage(), cause);
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            throw new WaybillException(
                    "Cannot bind to " + type.getName() + ": use a record or a class with a no-argument constructor,"
                            + " and on the module path open its package to dev.waybill.core",
                    e);
        }
    }

    private static Object newRecord(Value value, Class<?> type) throws ReflectiveOperationException {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        Object[] arguments = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            Key key = components[i].getAnnotation(Key.class);
            String name = key == null ? components[i].getName() : Value.pathOf(key.value());
            boolean mayBeAbsent =
                    types[i] == Optional.class || types[i] == Map.class || Collection.class.isAssignableFrom(types[i]);
            Value member = mayBeAbsent && !value.has(name) ? Value.NULL : value.get(name);
            arguments[i] = read(member, components[i].getGenericType());
        }
        Constructor<?> constructor = type.getDeclaredConstructor(types);
        constructor.setAccessible(true);
        return constructor.newInstance(arguments);
    }

    private static Object newObject(Value value, Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object object = constructor.newInstance();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                Optional<Value> member = value.find(field.getName());
                if (member.isPresent() && (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                    field.setAccessible(true);
                    field.set(object, read(member.get(), field.getGenericType()));
                }
            }
        }
        return object;
    }

    private static Class<?> erase(Type type) {
        if ((type instanceof ParameterizedType generic ? generic.getRawType() : type) instanceof Class<?> erased) {
            return erased;
        }
        throw unsupported(type);
    }

    private static Type argument(Type type, int index) {
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Value.class;
    }

    private static WaybillException unsupported(Type type) {
        return new WaybillException(
                "Cannot bind to " + type.getTypeName() + "; use a type that Value.as lists, or Value for any content");
    }
}
