package dev.waybill.tfe.conformance;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Reflection whose failures are those of the code called. */
final class Reflection {
    private Reflection() {}

    /** The public instance methods that a class adds to those of its superclass, in a stable order. */
    static Stream<Method> publicMethods(Class<?> type) {
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()) && !Modifier.isStatic(method.getModifiers()))
                .filter(method -> !method.isSynthetic() && !method.getName().equals("toString"))
                .sorted(Comparator.comparing(Method::toString));
    }

    static Method method(Class<?> type, String name) {
        return call(() -> type.getMethod(name));
    }

    static Object invoke(Method method, Object target, Object... arguments) {
        return call(() -> method.invoke(target, arguments));
    }

    /** Calls a view's one constructor, whatever its visibility. */
    static Object construct(Class<?> type, Object argument) {
        Constructor<?> constructor = type.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        return call(() -> constructor.newInstance(argument));
    }

    static List<Object> constants(Class<?> type) {
        List<Object> constants = new ArrayList<>();
        for (Field field : type.getFields()) {
            constants.add(call(() -> field.get(null)));
        }
        return constants;
    }

    static String name(Method method) {
        List<String> parameters = Arrays.stream(method.getParameterTypes())
                .map(Class::getSimpleName)
                .toList();
        return method.getDeclaringClass().getSimpleName() + "." + method.getName() + "(" + String.join(", ", parameters)
                + ")";
    }

    private static <T> T call(Callable<T> action) {
        try {
            return action.call();
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException own ? own : new IllegalStateException(e.getCause());
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
